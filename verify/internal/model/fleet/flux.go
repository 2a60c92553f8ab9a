package fleet

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"

	"github.com/Masterminds/semver/v3"
)

// Flux is the one description of the Flux that a cluster runs. Its zero value is the newest release with default flags.
type Flux struct {
	Release FluxRelease
	// Assumed means that neither the repo nor the user gave a release.
	Assumed bool
	// Rolling means that the repo gives a range with no upper end, so the cluster may run a release that is newer than this program.
	Rolling bool
	// Unsupported means that the real release is outside the known range, and Release is only the nearest.
	Unsupported bool
	// Namespace is where the controllers run.
	Namespace string
	// Controllers are those that the repo shows, shards included.
	Controllers []*Controller
	// Complete means that the repo shows every controller and all its flags, so that what it lacks is missing.
	Complete bool
	// Bootstrapped means that Flux is itself a Helm release. Some other tool then installs
	// charts before Flux runs, and may install any of the others too.
	Bootstrapped bool
}

// DefaultFluxNamespace is also the name of the source and the Kustomization that flux bootstrap makes.
const DefaultFluxNamespace = "flux-system"

// FluxRelease is Flux 2.Minor.Patch.
type FluxRelease struct{ Minor, Patch int }

// The Flux 2.x releases whose fields and behaviour are known.
const (
	OldestFluxMinor = 3
	NewestFluxMinor = 10
	// NewestPatch stands for the last patch of a line, where none is given.
	NewestPatch = 99
)

// The release that first has each behaviour.
var (
	SinceRetryOnFailure = FluxRelease{7, 0}
	// SinceHelm4 also brought server-side apply to releases.
	SinceHelm4 = FluxRelease{8, 0}
	// SincePoller is when helm-controller began to wait on custom resources.
	SincePoller = FluxRelease{8, 0}
	// SinceDuplicateGatesStall ended the rule that the first entry for a kind wins.
	SinceDuplicateGatesStall = FluxRelease{8, 0}
	// SinceOnlyCRDsInCRDsDir is when helm-controller began to pass over other kinds in a chart's crds directory.
	SinceOnlyCRDsInCRDsDir = FluxRelease{8, 8}
	// SinceGroupGates is when an entry of healthCheckExprs could first leave out its kind.
	SinceGroupGates = FluxRelease{9, 0}
	// SinceImagesMerge is when an entry of spec.images stopped replacing the kustomization file's own.
	SinceImagesMerge = FluxRelease{9, 3}
	// SinceCSIDriversFirst is when kustomize-controller began to apply them together with CRDs.
	SinceCSIDriversFirst = FluxRelease{10, 0}

	sinceHooksKeptFromPostRenderers = FluxRelease{8, 6}
	sincePostRenderStrategy         = FluxRelease{9, 0}
)

// AtLeast reports whether r is other or later.
func (r FluxRelease) AtLeast(other FluxRelease) bool {
	return cmp.Or(cmp.Compare(r.Minor, other.Minor), cmp.Compare(r.Patch, other.Patch)) >= 0
}

// String is 2.8.6, or 2.8 for the last patch of a line.
func (r FluxRelease) String() string {
	if r.Patch == NewestPatch {
		return fmt.Sprintf("2.%d", r.Minor)
	}
	return fmt.Sprintf("2.%d.%d", r.Minor, r.Patch)
}

// FluxRelease is the release by which the cluster is judged.
func (c *Cluster) FluxRelease() FluxRelease {
	return cmp.Or(c.Flux.Release, FluxRelease{NewestFluxMinor, NewestPatch})
}

// FluxAtLeast reports whether the cluster runs that release or a later one.
func (c *Cluster) FluxAtLeast(since FluxRelease) bool { return c.FluxRelease().AtLeast(since) }

// FluxNamespace is where the controllers run.
func (c *Cluster) FluxNamespace() string { return cmp.Or(c.Flux.Namespace, DefaultFluxNamespace) }

var fluxVersion = regexp.MustCompile(`^v?([02])\.(\d{1,4})(?:\.(\d{1,4})\b|\.[xX*]$|$)`)

// ParseFluxRelease reads 2.8, v2.8.1 or 2.8.x. Whatever came before 2.0 counts as 2.0.
func ParseFluxRelease(version string) (FluxRelease, bool) {
	parts := fluxVersion.FindStringSubmatch(version)
	if parts == nil {
		return FluxRelease{}, false
	}
	release := FluxRelease{Patch: NewestPatch}
	if parts[1] == "0" {
		return release, true
	}
	release.Minor, _ = strconv.Atoi(parts[2])
	if patch, err := strconv.Atoi(parts[3]); err == nil && release.Minor > 0 {
		release.Patch = patch
	}
	return release, true
}

// NewestFluxIn returns the release that a semver range picks. It is rolling if the range goes on past the known releases.
func NewestFluxIn(versions string) (release FluxRelease, rolling, ok bool) {
	constraint, err := semver.NewConstraint(versions)
	if err != nil {
		return release, false, false
	}
	newestUpTo := func(minor int) (FluxRelease, bool) {
		for ; minor > 0; minor-- {
			for patch := NewestPatch; patch >= 0; patch-- {
				if constraint.Check(semver.New(2, uint64(minor), uint64(patch), "", "")) {
					return FluxRelease{minor, patch}, true
				}
			}
		}
		return FluxRelease{}, false
	}
	const farAhead = 50
	if release, ok = newestUpTo(farAhead); !ok {
		release, ok = ParseFluxRelease(versions)
		return release, false, ok
	}
	if known, admitted := newestUpTo(NewestFluxMinor); admitted && release.Minor > NewestFluxMinor {
		return known, true, true
	}
	return release, false, true
}
