package text

import (
	"strings"
	"testing"
)

func TestOnlyNearest(t *testing.T) {
	for _, test := range []struct{ word, candidates, want string }{
		{"infrastucture", "infrastructure apps", "infrastructure"},
		{"wiat", "wait path", "wait"},
		{"Postgres", "postgres", "postgres"},
		{"cache", "cachi cacho", ""},
		{"db-1", "db-2", ""},
		{"loki", "logs", ""},
		{"apps", "apps", ""},
	} {
		if got := OnlyNearest(test.word, strings.Fields(test.candidates)); got != test.want {
			t.Errorf("%s among %s: got %q, want %q", test.word, test.candidates, got, test.want)
		}
	}
}
