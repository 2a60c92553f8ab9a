package plan

import (
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// Named returns the step that --fail names.
func Named(cluster *fleet.Cluster, known *catalogue.Catalogue, name string) (*fleet.Applier, error) {
	return newModel(cluster, known).named(name)
}
