package text

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"
)

func TestCountsAndLists(t *testing.T) {
	names := []string{"a", "b", "c", "d"}
	for _, test := range [][2]string{
		{Count(0, "gate"), "0 gates"}, {Count(1, "gate"), "1 gate"}, {Count(2, "gate"), "2 gates"},
		{FirstFew(nil, 2), ""}, {FirstFew(names, 4), "a, b, c, d"}, {FirstFew(names, 3), "a, b, c and 1 more"},
		{Abridged(names, 3), "a, b, c, d"}, {Abridged(names, 2), "a, b and 2 more"},
	} {
		if test[0] != test[1] {
			t.Errorf("got %q, want %q", test[0], test[1])
		}
	}
}

func TestDurationIsWrittenAsInAManifest(t *testing.T) {
	for _, want := range []string{"0s", "500ms", "10s", "1m30s", "10m", "1h", "10h", "1h30m", "1h0m10s"} {
		duration, err := time.ParseDuration(want)
		if got := Duration(duration); err != nil || got != want {
			t.Errorf("%s is printed as %s (%v)", want, got, err)
		}
	}
}

func TestNearest(t *testing.T) {
	candidates := []string{"timeout", "interval", "path", "prune", "batch"}
	for word, want := range map[string]string{
		"timout": "timeout", "Interval": "interval", "patch": "batch", "sourceRef": "", "timeout": "", "": "", "x": "",
	} {
		if got := Nearest(word, candidates); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", word, got, want)
		}
	}
}

func TestGlobAgreesWithARegularExpression(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	word := func(letters string) string {
		text := make([]byte, random.IntN(6))
		for i := range text {
			text[i] = letters[random.IntN(len(letters))]
		}
		return string(text)
	}
	for range 3000 {
		pattern, text := word("ab/*"), word("ab/")
		want := regexp.MustCompile("^" + strings.ReplaceAll(pattern, "*", ".*") + "$").MatchString(text)
		if Glob(pattern, text) != want {
			t.Fatalf("Glob(%q, %q) is not %v", pattern, text, want)
		}
	}
}
