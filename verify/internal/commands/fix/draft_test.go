package fix

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestWriteIsAllOrNothing(t *testing.T) {
	for name, test := range map[string]struct {
		last File
		says string
	}{
		"a file cannot be written":    {File{Path: "b/c.yaml", Created: true, after: "new"}, "no file was changed"},
		"a file was edited meanwhile": {File{Path: "b", before: "older", after: "new"}, "b changed while"},
		"a file appeared meanwhile":   {File{Path: "b", Created: true, after: "new"}, "b changed while"},
	} {
		root := t.TempDir()
		for _, file := range []string{"a", "b"} {
			if err := os.WriteFile(filepath.Join(root, file), []byte("old"), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		err := Write(root, []File{{Path: "a", before: "old", after: "new"}, {Path: "added/dir/file", Created: true, after: "new"}, test.last})
		content, _ := os.ReadFile(filepath.Join(root, "a"))
		if entries, _ := os.ReadDir(root); err == nil || !strings.Contains(err.Error(), test.says) || string(content) != "old" || len(entries) != 2 {
			t.Errorf("%s: got %v, with %q among %v", name, err, content, entries)
		}
	}
}
