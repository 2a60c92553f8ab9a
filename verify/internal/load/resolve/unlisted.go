package resolve

import (
	"fmt"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// reportUnlisted reports the manifests that lie beside a kustomization file of this cluster and that no build reads.
func (c *run) reportUnlisted() {
	isRead := func(name string) bool {
		_, read := c.reads[filepath.Join(c.Root, filepath.FromSlash(name))]
		return read
	}
	applied := sync.OnceValue(func() map[string]bool {
		applied := map[string]bool{}
		for _, object := range c.cluster.Objects {
			applied[object.GetKind()+"/"+object.GetName()] = true
		}
		return applied
	})
	for _, unlisted := range c.entry.Unlisted {
		if c.cluster.Standalone || !isRead(unlisted.Kustomization) || isRead(unlisted.File) {
			continue
		}
		entry := strings.TrimPrefix(unlisted.File, path.Dir(unlisted.Kustomization)+"/")
		found := finding.Finding{
			Position: finding.Position{File: unlisted.File, Line: unlisted.Line}, Cause: "unlisted",
			Message: fmt.Sprintf("no kustomization file lists %s, so Flux never applies %s", entry, unlisted.Object),
			Fix:     fmt.Sprintf("Add %s to %s, or delete it. To keep it switched off, list it there in a comment.", entry, unlisted.Kustomization),
		}
		if unlisted.Object == "" {
			// It may be an overlay that is kept for later.
			found.Severity, found.Message = finding.Note, fmt.Sprintf("no kustomization file lists the directory %s, so Flux never applies it", path.Dir(entry))
			found.Fix = strings.Replace(found.Fix, entry, path.Dir(entry), 1)
		}
		// A spare copy of what is applied from elsewhere loses nothing. A patch that is not listed does.
		if applied()[unlisted.Object] && !strings.Contains(entry, "patch") {
			found.Severity, found.Message = finding.Note, fmt.Sprintf("no kustomization file lists %s; another file supplies %s", entry, unlisted.Object)
		}
		c.report(ruleid.FileNotListed, found)
	}
}
