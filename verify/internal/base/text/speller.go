package text

import "strings"

// manyWords is how many candidates are still compared one by one.
const manyWords = 200

// Speller narrows the candidates for Nearest, so that many words cost no more each than a few.
// Among very many it finds only those one slip away, and anything further would be a guess there.
type Speller struct {
	words []string
	// byRemainder lists the words by what is left of them without one letter.
	byRemainder map[string][]string
}

// NewSpeller indexes the candidates.
func NewSpeller(words []string) *Speller {
	speller := &Speller{words: words}
	if len(words) > manyWords {
		speller.byRemainder = map[string][]string{}
		for _, word := range words {
			for _, remainder := range remainders(word) {
				speller.byRemainder[remainder] = append(speller.byRemainder[remainder], word)
			}
		}
	}
	return speller
}

// Candidates returns the words that are worth comparing with word.
func (s *Speller) Candidates(word string) (near []string) {
	if s.byRemainder == nil {
		return append(near, s.words...)
	}
	for _, remainder := range remainders(word) {
		near = append(near, s.byRemainder[remainder]...)
	}
	return near
}

func remainders(word string) []string {
	word = strings.ToLower(word)
	all := []string{word}
	for i := range len(word) {
		all = append(all, word[:i]+word[i+1:])
	}
	return all
}
