package refs

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/fluxgate/fluxgate/verify/internal/base/text"
)

// longestName bounds the work on one name. No object has a longer one.
const longestName = 253

// speller finds the names that are like a given one without going through them all.
type speller struct {
	names map[string]bool
	// shortened holds each name under its folded form, whole and less each letter. Two names one slip apart share an entry.
	shortened map[string][]string
	// extending holds each name under every run of its leading words, and of its trailing ones.
	extending map[string][]string
}

func newSpeller(names []string) *speller {
	s := &speller{names: map[string]bool{}, shortened: map[string][]string{}, extending: map[string][]string{}}
	for _, name := range names {
		if s.names[name] {
			continue
		}
		s.names[name] = true
		for _, form := range shortenings(name) {
			s.shortened[form] = append(s.shortened[form], name)
		}
		for _, part := range ends(name) {
			s.extending[part] = append(s.extending[part], name)
		}
	}
	return s
}

func isSeparator(r rune) bool { return r == '-' || r == '_' || r == '.' }

func fold(name string) string {
	return strings.ToLower(strings.Join(strings.FieldsFunc(name, isSeparator), ""))
}

func shortenings(name string) []string {
	folded := fold(name)
	forms := []string{folded}
	for i := 0; i < len(folded) && len(name) <= longestName; i++ {
		forms = append(forms, folded[:i]+folded[i+1:])
	}
	return slices.Compact(forms)
}

func ends(name string) (parts []string) {
	for i, r := range name {
		if r == '-' && len(name) <= longestName {
			parts = append(parts, name[:i], name[i+1:])
		}
	}
	return parts
}

// mostCompared bounds the work where thousands of names differ only in a number.
const mostCompared = 32

func first(names []string) []string { return names[:min(len(names), mostCompared)] }

// misspelt returns the name of which word is a slip of the hand, or "".
func (s *speller) misspelt(word string) string {
	for _, form := range shortenings(word) {
		for _, name := range first(s.shortened[form]) {
			if isSlip(word, name) {
				return name
			}
		}
	}
	return ""
}

// Misspelt returns the candidate of which word is a slip of the hand, or "". It spares siblings such as db-ro and db-rw, or gp2 and gp3.
func Misspelt(word string, candidates []string) string {
	if index := slices.IndexFunc(candidates, func(name string) bool { return isSlip(word, name) }); index >= 0 {
		return candidates[index]
	}
	return ""
}

func isSlip(word, name string) bool {
	if word == name || len(word) > longestName {
		return false
	}
	if fold(word) == fold(name) {
		return true
	}
	a, b := strings.FieldsFunc(strings.ToLower(word), isSeparator), strings.FieldsFunc(strings.ToLower(name), isSeparator)
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if len(a) == 0 || len(b) == 0 || !slices.Equal(a[1:], b[1:]) || digits(a[0]) != digits(b[0]) || text.Misspelt(a[0], b[:1]) == "" {
		return false
	}
	// Short words that differ in one letter are as a rule different words.
	if len(a[0]) == len(b[0]) && !slices.Equal(slices.Sorted(slices.Values([]byte(a[0]))), slices.Sorted(slices.Values([]byte(b[0])))) {
		return len(a[0]) >= 5
	}
	return max(len(a[0]), len(b[0])) >= 3
}

func digits(word string) string {
	return strings.Join(strings.FieldsFunc(word, func(r rune) bool { return !unicode.IsDigit(r) }), "")
}

// affixed returns the names that are word with words added or taken away at one end, or with its last word longer or shorter. The shortest is first.
func (s *speller) affixed(word string) []string {
	names := slices.Clone(first(s.extending[word]))
	for _, part := range ends(word) {
		if s.names[part] {
			names = append(names, part)
		}
	}
	if dash := strings.LastIndexByte(word, '-'); dash > 0 {
		for _, name := range first(s.extending[word[:dash]]) {
			short, long := min(word, name), max(word, name)
			if rest, extends := strings.CutPrefix(long, short); extends && len(short) > dash+3 && digits(rest) == "" && !strings.Contains(rest, "-") {
				names = append(names, name)
			}
		}
	}
	slices.SortStableFunc(names, func(a, b string) int { return len(a) - len(b) })
	return names
}

// contentHash is what kustomize appends to a generated name. Its alphabet has no vowels.
var contentHash = regexp.MustCompile(`^-[245-9bcdfghkmt]{10}$`)

// hashed returns the generated name that starts with word, or "".
func (s *speller) hashed(word string) string {
	for _, name := range first(s.extending[word]) {
		if suffix, ok := strings.CutPrefix(name, word); ok && contentHash.MatchString(suffix) {
			return name
		}
	}
	return ""
}

func (g *Graph) speller(at place) *speller {
	at = at.withName("")
	if g.spellers[at] == nil {
		g.spellers[at] = newSpeller(g.names[at])
	}
	return g.spellers[at]
}
