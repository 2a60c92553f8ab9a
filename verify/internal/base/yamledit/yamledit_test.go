package yamledit

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
)

func change(op Op, address, value string) Change {
	return Change{Op: op, Address: strings.Split(address, "."), Value: value}
}

func changed(text string, changes ...Change) (string, error) {
	file, err := Open(text)
	if err != nil {
		return "", err
	}
	return file.Changed(changes)
}

func TestChanges(t *testing.T) {
	long := strings.Repeat("a", 45)
	for _, test := range []struct {
		name, text, want string
		changes          []Change
	}{
		{"a scalar keeps its quotes and comment", "a: 'x' # why\nb: \"y\"\nc: z\n", "a: 'it''s' # why\nb: \"n\"\nc: true\n",
			[]Change{change(Set, "0.a", `"it's"`), change(Set, "0.b", `"n"`), change(Set, "0.c", "true")}},
		{"a new key follows the indentation", "spec:\n    b: 1\n\n# next\nz: 1\n", "spec:\n    b: 1\n    a:\n        c: \"true\"\n\n# next\nz: 1\n",
			[]Change{change(Set, "0.spec.a.c", `"true"`)}},
		{"sorted keys stay sorted", "a: 1\nc: 1\nd: 1\n", "a: 1\nb: 2\nc: 1\nd: 1\n", []Change{change(Set, "0.b", "2")}},
		{"lists without indentation", "x:\n- a\ny: 1\n", "x:\n- a\n- b\ny: 1\nz:\n- k: 1\n  l: 2\n",
			[]Change{change(Append, "0.x", `"b"`), change(Append, "0.z", `{"k":1,"l":2}`), change(Append, "0.x", `"b"`)}},
		{"flow stays flow", "s: {a: [x], b: {c: 1}, d: 2} # é\n", "s: {a: [x, {k: v}], d: 3, e: \"p,q\"} # é\n",
			[]Change{change(Append, "0.s.a", `{"k":"v"}`), change(Remove, "0.s.b.c", ""), change(Set, "0.s.d", "3"), change(Set, "0.s.e", `"p,q"`)}},
		{"JSON stays JSON", "{\"a\": {\"b\": 1}}\n", "{\"a\": {\"b\": 1, \"c\": \"d\"}}\n", []Change{change(Set, "0.a.c", `"d"`)}},
		{"empty values are filled", "a: [] # none\nb:\nc: {}\n", "a: # none\n  - 1\nb:\n  k: 1\nc:\n  k: 1\n",
			[]Change{change(Append, "0.a", "1"), change(Set, "0.b.k", "1"), change(Set, "0.c.k", "1")}},
		{"removal keeps comments and takes an emptied parent", "a:\n  b:\n    # slow\n    c: 3 # three\nd: 1\n", "    # slow\n# three\nd: 1\n",
			[]Change{change(Remove, "0.a.b.c", "")}},
		{"items go from the end", "l:\n  - a\n  - k: 1\n    m: 2\n  - c\n", "l:\n  - m: 2\n",
			[]Change{change(Remove, "0.l.0", ""), change(Remove, "0.l.2", ""), change(Remove, "0.l.1.k", "")}},
		{"a key is renamed", "a:\n  'wiat': true\n", "a:\n  'wait': true\n", []Change{change(Rename, "0.a.wiat", `"wait"`)}},
		{"a later document", "# top\n---\na: 1\n---\n---\nb: 1\n---\nc: 1\n", "# top\n---\na: 1\n---\n---\nb: 1\nx: 2\n---\nc: 1\n", []Change{change(Set, "1.x", "2")}},
		{"a patch in a patch", "p:\n  - patch: |-\n      q:\n        - patch: |\n            a: 1\n            ---\n            b: 1\n    t: 1\n",
			"p:\n  - patch: |-\n      q:\n        - patch: |\n            a: 1\n            ---\n            b: 1\n            c: 2\n    t: 1\n",
			[]Change{change(Set, "0.p.0.patch.0.q.0.patch.1.c", "2")}},
		{"a long expression is folded", "c: |\n  old\n  older\nf: x\n", "c: >-\n  " + long + " &&\n  " + long + "\nf: |-\n  p\n    q\n",
			[]Change{change(Set, "0.c", `"`+long+" && "+long+`"`), change(Set, "0.f", `"p\n  q"`)}},
		{"an alias gives way", "i: &t 5m\nt: *t\n", "i: &t 5m\nt: 9m\n", []Change{change(Set, "0.t", `"9m"`)}},
		{"an anchor whose every use changes", "i: &r\n  x: 1\nu: *r\n", "i: &r\n  z: 2\nu: *r\n",
			[]Change{change(Set, "0.i.z", "2"), change(Set, "0.u.z", "2"), change(Remove, "0.i.x", ""), change(Remove, "0.u.x", "")}},
		{"a merged key is overridden", "d: &d\n  x: 1\ns:\n  <<: *d\n", "d: &d\n  x: 1\ns:\n  <<: *d\n  x: 2\n", []Change{change(Set, "0.s.x", "2")}},
	} {
		saved := map[string]func(string) string{
			"LF":                func(text string) string { return text },
			"CRLF":              func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
			"BOM":               func(text string) string { return byteOrderMark + text },
			"no final line end": func(text string) string { return strings.TrimSuffix(text, "\n") },
		}
		for name, save := range saved {
			if got, err := changed(save(test.text), test.changes...); err != nil || got != save(test.want) {
				t.Errorf("%s, %s: got %q, %v\nwant %q", test.name, name, got, err, save(test.want))
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, test := range []struct {
		text   string
		change Change
		want   error
	}{
		{"name: &n a\npath: *n\n", change(Set, "0.name", `"b"`), ErrLayout},
		{"a: &l [x]\nb: *l\n", change(Append, "0.b", `"y"`), ErrLayout},
		{"patch: \"a: 1\\n\"\n", change(Set, "0.patch.0.a", "2"), ErrLayout},
		{"timeout: ${SLOW}\n", change(Set, "0.timeout", `"9m"`), ErrVariable},
		{"a: 1\n", change(Set, "3.a", "2"), ErrLayout},
		{"\xff\xfea\x00", change(Set, "0.a", "2"), ErrEncoding},
	} {
		if got, err := changed(test.text, test.change); !errors.Is(err, test.want) {
			t.Errorf("%q: got %q, %v; want %v", test.text, got, err, test.want)
		}
	}
}

// Whatever becomes of the text, a change is refused or holds afterwards, and nothing panics.
func TestDamagedTextsAreRefusedOrChangedOnce(t *testing.T) {
	const text = "a: &x\n  b: [1, {c: 'd'}] # e\n  f: |\n    g:\n      - h\ni:\n- j: *x\n  k: \"l\"\n"
	changes := []Change{
		change(Set, "0.a.b.1.c", `"z"`), change(Append, "0.a.f.0.g", "1"), change(Remove, "0.i.0.k", ""),
		change(Set, "0.m.n", "true"), change(Rename, "0.i", `"o"`), change(Set, "0.i.0.k", `{"p":1}`),
	}
	random, made := rand.New(rand.NewPCG(1, 2)), 0
	for range 5000 {
		at, marks := random.IntN(len(text)), []string{"", " ", "\n", "#", "'", "[", "-", ":", "\u2028", "\r", "? "}
		damaged := text[:at] + marks[random.IntN(len(marks))] + text[min(at+random.IntN(3), len(text)):]
		wanted := changes[random.IntN(len(changes))]
		once, err := changed(damaged, wanted)
		if err != nil {
			continue
		}
		made++
		if twice, err := changed(once, wanted); err == nil && twice != once {
			t.Fatalf("%v on %q gave %q, and then %q", wanted, damaged, once, twice)
		}
	}
	if made < 500 {
		t.Errorf("only %d changes were made", made)
	}
}
