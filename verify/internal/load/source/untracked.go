package source

import (
	"path"
	"strings"
)

// notInGit finds the path, or a directory above it, among those that Git ignores.
func (v *View) notInGit(name string) error {
	if v.untracked == nil {
		v.untracked = map[string]bool{}
		for ignored := range strings.SplitSeq(v.GitIgnored, "\n") {
			v.untracked[ignored] = true
		}
	}
	for ; name != "."; name = path.Dir(name) {
		if v.untracked[name] {
			return &Omission{"is ignored by Git and not tracked, so Flux never gets it", "Commit it with `git add -f`, encrypted if it holds a secret."}
		}
	}
	return nil
}
