package gate

import (
	"testing"

	"github.com/fluxcd/pkg/apis/kustomize"
)

func TestRequiring(t *testing.T) {
	const either = "s.filter(c, c.type == 'A' || c.type == 'B').all(c, c.ok)"
	for written, want := range map[string]string{
		"x && s.filter(c, c.type == 'A').all(c, c.ok)": "x && s.exists(c, c.type == 'A' && c.ok)",
		either: "s.exists(c, c.type == 'A' || c.type == 'B') && " + either,
		"s.exists(c, c.type == 'A' || c.type == 'B') && " + either: "",
		"!s.filter(c, c.type == 'A').all(c, c.ok)":                 "",
		"s.filter(c, c.type == 'A').all(c, c.ok) // why":           "",
		"s.all(c, c.ok)": "",
	} {
		if got := Requiring(written); got != want {
			t.Errorf("%s: got %q, want %q", written, got, want)
		}
	}
}

func TestSame(t *testing.T) {
	entry := func(apiVersion, current string) (check kustomize.CustomHealthCheck) {
		check.APIVersion, check.Kind, check.Current = apiVersion, "K", current
		return check
	}
	tested := entry("a.io/v1", "x == 'a b' && y")
	if !Same(tested, entry("a.io/v2", "x=='a b' &&\n  y\n")) || Same(tested, entry("a.io/v1", "x == 'ab' && y")) || Same(tested, entry("b.io/v1", tested.Current)) {
		t.Error("only the layout and the version may differ")
	}
}
