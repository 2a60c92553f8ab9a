// Package edit turns mends into changed text, and knows which files of a repo are not to be touched. It writes nothing.
package edit

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/fluxgate/fluxgate/verify/internal/base/memo"
	"github.com/fluxgate/fluxgate/verify/internal/base/yamledit"
	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
)

// Repo reads each file once, so take a new one after any has changed. It is safe for concurrent use.
type Repo struct {
	root  string
	files memo.Map[string, opened]
	// marks holds, for each directory, what its own files say is vendored.
	marks memo.Map[string, []mark]
	edits memo.Map[string, planned]
}

type opened struct {
	*yamledit.File
	err error
}

type planned struct {
	edits []finding.Edit
	err   error
}

// Obstacle says why a mend cannot be made. It completes "it is left because".
type Obstacle string

func (o Obstacle) Error() string { return string(o) }

// Open returns the repo at root.
func Open(root string) *Repo { return &Repo{root: root} }

func (r *Repo) path(file string) string { return filepath.Join(r.root, filepath.FromSlash(file)) }

func (r *Repo) open(file string) opened {
	return r.files.Get(file, func() (found opened) {
		content, err := yamlfile.Read(r.path(file))
		if found.err = err; err == nil {
			found.err = r.whyOffLimits(file, content)
		}
		if found.err == nil {
			found.File, found.err = yamledit.Open(string(content))
		}
		return found
	})
}

func byFile(changes []finding.Change) map[string][]yamledit.Change {
	grouped := map[string][]yamledit.Change{}
	for _, change := range changes {
		grouped[change.File] = append(grouped[change.File], change.Change)
	}
	return grouped
}

// Lacks reports whether a component has yet to be copied into the repo.
func (r *Repo) Lacks(component finding.Component) bool {
	_, err := os.Lstat(r.path(component.Dir))
	return err != nil
}

// Edits returns a mend as text, or why it cannot be made.
func (r *Repo) Edits(mend finding.Mend) ([]finding.Edit, error) {
	if mend.Obstacle != "" {
		return nil, Obstacle(mend.Obstacle)
	}
	// The clusters of a fleet share most of their mends.
	found := r.edits.Get(mend.Key(), func() planned {
		edits, err := r.plan(mend)
		return planned{edits, err}
	})
	return found.edits, found.err
}

func (r *Repo) plan(mend finding.Mend) (edits []finding.Edit, err error) {
	grouped := byFile(mend.Changes)
	for _, name := range slices.Sorted(maps.Keys(grouped)) {
		file := r.open(name)
		if file.err != nil {
			return nil, fmt.Errorf("%s: %w", name, file.err)
		}
		splices, err := file.Splices(grouped[name])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		for _, splice := range splices {
			edit := finding.Edit{File: name, Text: splice.Text}
			edit.StartLine, edit.StartColumn = file.Position(splice.Start)
			edit.EndLine, edit.EndColumn = file.Position(splice.End)
			edits = append(edits, edit)
		}
	}
	for _, component := range mend.Components {
		if r.Lacks(component) {
			edits = append(edits, finding.Edit{File: component.Dir, Add: component.Name})
		}
	}
	if len(edits) == 0 {
		return nil, Obstacle("the files have that edit already, and something in the build undoes it")
	}
	return edits, nil
}

// Attach gives each error and warning the edits of its first mend that can be made.
func (r *Repo) Attach(findings []finding.Finding) {
	var planning errgroup.Group
	planning.SetLimit(runtime.GOMAXPROCS(0))
	for i, found := range findings {
		if found.Severity == finding.Note || len(found.Mends) == 0 {
			continue
		}
		planning.Go(func() error {
			for _, mend := range found.Mends {
				if edits, err := r.Edits(mend); err == nil {
					findings[i].Edits = edits
					break
				}
			}
			return nil
		})
	}
	_ = planning.Wait()
}

// Changed returns the new text of each file that the changes name.
func (r *Repo) Changed(changes []finding.Change) (map[string]string, error) {
	texts := map[string]string{}
	for name, changes := range byFile(changes) {
		file := r.open(name)
		err := file.err
		if err == nil {
			texts[name], err = file.Changed(changes)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return texts, nil
}
