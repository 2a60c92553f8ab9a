package fieldpath

import (
	"reflect"
	"slices"
	"strings"
	"testing"
)

func pod(containers ...string) map[string]any {
	var list []any
	for _, name := range containers {
		list = append(list, map[string]any{"name": name, "image": name + ":1"})
	}
	return map[string]any{"metadata": map[string]any{"name": "web"}, "spec": map[string]any{"containers": list, "priority": 3}}
}

func printed(fields []Field) []string {
	var lines []string
	for _, field := range fields {
		lines = append(lines, String(field.Path)+"="+field.Text())
	}
	return lines
}

func TestGet(t *testing.T) {
	object := pod("app", "proxy")
	if got := Text(object, "spec", "containers", 1, "image"); got != "proxy:1" {
		t.Errorf("the second image is %q", got)
	}
	for _, path := range [][]any{
		{"status", "phase"}, {"spec", "containers", 2}, {"spec", "containers", -1}, {"spec", "containers", "name"},
		{"spec", 0}, {"spec", "priority", "class"}, {"spec", 1.5},
	} {
		if got := Get(object, path...); got != nil {
			t.Errorf("%v leads to %v", path, got)
		}
	}
	if Text(object, "spec", "priority") != "" || List(object, "metadata") != nil || len(List(object, "spec", "containers")) != 2 {
		t.Error("Text and List must return a value of their own type, and no other")
	}
}

func TestJoinUndoesSplit(t *testing.T) {
	for path, steps := range map[string][]string{
		"status": {"status"}, "parents[].conditions": {"parents", Each, "conditions"}, "rows[][]": {"rows", Each, Each},
	} {
		if !slices.Equal(Split(path), steps) || Join(steps) != path {
			t.Errorf("%s splits into %q, and %q joins into %s", path, Split(path), steps, Join(steps))
		}
	}
}

func TestSelect(t *testing.T) {
	object := pod("app", "proxy")
	for path, want := range map[string][]string{
		"":                        nil,
		"spec.containers.image":   nil,
		"metadata[]":              nil,
		".metadata.name":          {"metadata.name=web"},
		"spec.containers[].image": {"spec.containers[0].image=app:1", "spec.containers[1].image=proxy:1"},
	} {
		if got := printed(Select(object, path)); !slices.Equal(got, want) {
			t.Errorf("%q selects %q, want %q", path, got, want)
		}
	}
	if got := Values(map[string]any{"a": map[string]any{"": 1}}, "a."); !reflect.DeepEqual(got, []any{1}) {
		t.Errorf("an empty step is a key for Values, but it gave %v", got)
	}
}

func TestSearchIsOrderedAndItsPathsLeadBack(t *testing.T) {
	object := pod("app", "proxy")
	found := Search(object, func(key string) bool { return strings.HasPrefix(key, "name") })
	want := []string{"metadata.name=web", "spec.containers[0].name=app", "spec.containers[1].name=proxy"}
	if got := printed(found); !slices.Equal(got, want) {
		t.Errorf("found %q, want %q", got, want)
	}
	for _, field := range found {
		if got := Get(object, field.Path...); got != field.Value {
			t.Errorf("%v leads to %v, not %v", field.Path, got, field.Value)
		}
	}
}

func TestStableFollowsAnItemThatMoves(t *testing.T) {
	image := func(index int) []any { return []any{"spec", "containers", index, "image"} }
	before := Stable(pod("app"), image(0))
	if after := Stable(pod("proxy", "app"), image(1)); after != before {
		t.Errorf("%s became %s", before, after)
	}
	if other := Stable(pod("proxy", "app"), image(0)); other == before {
		t.Errorf("two containers are both %s", other)
	}
}
