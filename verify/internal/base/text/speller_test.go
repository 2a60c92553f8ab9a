package text

import (
	"fmt"
	"testing"
)

func TestSpellerFindsOneSlipAmongMany(t *testing.T) {
	words := []string{"postgres"}
	for i := range 5 * manyWords {
		words = append(words, fmt.Sprint("release-", i))
	}
	speller := NewSpeller(words)
	for _, word := range []string{"postgre", "postgress", "postgras", "psotgres", "Postgres"} {
		if candidates := speller.Candidates(word); Nearest(word, candidates) != "postgres" || len(candidates) > len(word)+1 {
			t.Errorf("%s: got %q", word, candidates)
		}
	}
}
