package redact

import (
	"crypto/sha256"
	"fmt"
	"reflect"
	"strings"
	"testing"
)

func TestFlowMasksWhatCameFromTheSecretAndNothingEqualToIt(t *testing.T) {
	object := func(secret string) map[string]any {
		return map[string]any{
			"apiVersion": "v1", "kind": "ConfigMap", "image": "postgres:16", "both": []any{"postgres -p " + secret},
			"upper": "p=" + strings.ToUpper(secret), "sum": fmt.Sprintf("%x", sha256.Sum256([]byte(secret))), secret + ".conf": "a",
			"lines": "postgres\nsum: " + fmt.Sprintf("%d", []byte(secret)[0:1]) + strings.Repeat("x", int(secret[0])%2) + "\npostgres",
		}
	}
	flow := NewFlow([]string{"postgres", "elsewhere"}, func() map[string]any { return object(Scramble("postgres")) })
	want := map[string]any{
		"apiVersion": "v1", "kind": "ConfigMap", "image": "postgres:16", "both": []any{"postgres -p " + Mask},
		"upper": "p=" + Mask, "sum": Mask, Mask + ".conf": "a", "lines": "postgres\nsum: [" + Mask + "\npostgres",
	}
	if got := flow.Hide(object("postgres")); !reflect.DeepEqual(got, want) {
		t.Errorf("got %q", got)
	}
	if got := flow.Text(object("postgres"), "postgres, elsewhere"); got != Mask+", elsewhere" {
		t.Errorf("got %q", got)
	}
	if got := flow.WithTwin(nil).Hide(object("postgres"))["image"]; got != Mask+":16" {
		t.Errorf("without a twin: got %q", got)
	}
}

func TestMessageMasksPiecesOfASecret(t *testing.T) {
	flow := NewFlow([]string{"a{{tiger}}", "x-K3y9zz-y", "defined"}, nil)
	for _, test := range [][3]string{
		{`"tiger" not defined`, `"ujhfs" not defined`, `"(redacted)" not defined`},
		{`bad K3y9zz`, ``, `bad (redacted)`},
	} {
		if got := flow.Message(test[0], test[1]); got != test[2] {
			t.Errorf("got %q, want %q", got, test[2])
		}
	}
}

func TestAScriptsExpressionsAreNoSecrets(t *testing.T) {
	for _, line := range []string{
		`token=$(cat /run/token)`, `PASSWORD="$DB_PASSWORD"`, `password=${1:?missing}`, `secret=${line#*=}`, `TOKEN=${TOKEN:-}`,
		`creds=${HOME:-/root}/x1`, `api_key = os.environ["KEY"]`, `token = read_token(path)`, `if token == other:`, `hasKey = !seen[n]`,
	} {
		if got := (*Masker)(nil).Log(line); got != line {
			t.Errorf("got %s", got)
		}
	}
	for _, line := range []string{`password=${P:-hide22}`, `password=$2a$10$hide`, `password = hide(7x`, `password="hide(x)"`, `password=$hide9X`} {
		if got := (*Masker)(nil).Log(line); strings.Contains(got, "hide") {
			t.Errorf("got %s", got)
		}
	}
}
