package diff

import (
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

func TestFields(t *testing.T) {
	parse := func(text string) value {
		var content any
		must(0, yaml.Unmarshal([]byte(text), &content))
		return value{content, content, true}
	}
	for _, test := range []struct{ before, after, want string }{
		{`{a: 1}`, `{a: "1"}`, `- a: 1|+ a: "1"`},
		{`{a: null}`, `{}`, `- a: null`},
		{`{}`, `{a.b: {c: 1}}`, `+ ["a.b"]:|+   c: 1`},
		{`{a: [x, z]}`, `{a: [w, x, z]}`, `+ a[0]: w`},
		{`{a: [{name: p, v: 1}]}`, `{a: [{name: o}, {name: p, v: 2}]}`, `+ a[o]:|+   name: o|- a[p].v: 1|+ a[p].v: 2`},
		{`{a: [{name: p}, {name: q}]}`, `{a: [{name: q}, {name: p}]}`, `+ a[q]:|+   name: q|- a[q]:|-   name: q`},
		{`{a: [{k: 1, v: 1}]}`, `{a: [{k: 1, v: 2}]}`, `- a[0].v: 1|+ a[0].v: 2`},
		{`{a: "1\n2\n3\n4\n5\n"}`, `{a: "1\n2\n3\n4\nV\n"}`, `  a:|    3|    4|-   5|+   V`},
		{`{a: "1\n2\n"}`, `{a: "1\n2"}`, `  a:|    (only something masked, or the final line break, changes)`},
	} {
		lines := Change{Fields: compareValues("", parse(test.before), parse(test.after))}.lines(true)
		if got := strings.Join(lines, "|"); got != test.want {
			t.Errorf("%s to %s:\n got %s\nwant %s", test.before, test.after, got, test.want)
		}
	}
}
