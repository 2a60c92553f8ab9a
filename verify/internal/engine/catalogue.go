package engine

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"

	"github.com/fluxgate/fluxgate/verify/internal/base/inputs"
	"github.com/fluxgate/fluxgate/verify/internal/gates/audit"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
)

// loadedCatalogue is the catalogue with the repo's own contracts, and what has been worked out from it.
type loadedCatalogue struct {
	catalogue *catalogue.Catalogue
	// unreadableGates are the findings about the repo's own contracts.
	unreadableGates []finding.Finding
	audits          *audit.Cache
	// gateFiles covers every directory that holds a contract or fixtures.
	gateFiles inputs.Set
}

// loadKnowledge keeps the present knowledge if none of its files has changed.
func (e *Engine) loadKnowledge() (*loadedCatalogue, error) {
	next := &loadedCatalogue{audits: &audit.Cache{}, gateFiles: inputs.Set{}}
	_ = filepath.WalkDir(e.options.Root, func(path string, entry fs.DirEntry, _ error) error {
		switch name := filepath.Base(path); {
		case entry == nil:
		case entry.IsDir() && (name == ".git" || name == "node_modules") && path != e.options.Root:
			return fs.SkipDir
		case name == catalogue.ContractFile || name == catalogue.FixturesFile:
			// The directory may be a whole repo that merely has a file of that name, so it is not walked.
			siblings, _ := fs.Glob(os.DirFS(filepath.Dir(path)), "*")
			next.gateFiles.Record(filepath.Dir(path))
			for _, sibling := range siblings {
				next.gateFiles.Record(filepath.Join(filepath.Dir(path), sibling))
			}
		}
		return nil
	})
	if e.snapshot != nil && maps.Equal(e.gateFiles, next.gateFiles) {
		return e.loadedCatalogue, nil
	}
	var err error
	next.catalogue, next.unreadableGates, err = catalogue.Load(e.options.Root)
	return next, err
}
