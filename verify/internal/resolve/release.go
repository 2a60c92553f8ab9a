package resolve

import (
	"github.com/fluxgate/fluxgate/verify/internal/build"
	"github.com/fluxgate/fluxgate/verify/internal/fleet"
)

// prepareRelease follows the contract of prepare.
func (c *run) prepareRelease(applier *fleet.Applier, _ patience) job {
	return c.unavailable(applier, "its chart is not rendered", "Run fluxgate pull.")
}

// pulledSource returns the pulled content of a GitRepository or OCIRepository, or nil.
func (c *run) pulledSource(*fleet.Object) *artifact { return nil }

// pulledRemotes returns those of a build's remote bases that have been pulled. It is called from jobs.
func (c *run) pulledRemotes([]string) map[string]build.Remote { return nil }
