// Package images lists the container images of a fleet, and makes the DaemonSet that pulls them ahead of time.
package images

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/redact"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

// formatVersion is the version of List's JSON.
const formatVersion = 1

// Image is one reference, as the manifests write it.
type Image struct {
	Reference string `json:"image"`
	// Objects are those that hold it, each as Kind/namespace/name.
	Objects  []string `json:"objects"`
	Clusters []string `json:"clusters"`
	// VolumeOnly marks an image that is mounted and never run.
	VolumeOnly bool `json:"volumeOnly,omitempty"`
}

// List is what was seen, and what could not be.
type List struct {
	Version   int                 `json:"version"`
	Images    []Image             `json:"images"`
	Unchecked []finding.Unchecked `json:"unchecked"`
	// Broken means that something is unchecked because it failed to build or render.
	Broken bool `json:"-"`
}

// Collector gathers the images of one cluster after another.
type Collector struct {
	wanted    []string
	names     map[string]bool
	images    map[string]*Image
	unchecked map[[4]string][]string
	broken    bool
}

// NewCollector keeps to the named releases and Kustomizations and to all that they apply, or to
// everything when there are none. A name is NAME or NAMESPACE/NAME.
func NewCollector(wanted []string) *Collector {
	return &Collector{wanted: wanted, names: map[string]bool{}, images: map[string]*Image{}, unchecked: map[[4]string][]string{}}
}

// Add reads one cluster.
func (c *Collector) Add(cluster *fleet.Cluster) {
	chosen := map[*fleet.Applier]bool{nil: len(c.wanted) == 0}
	masker := redact.NewMasker(cluster.SecretValues)
	skip := func(id unchecked.ID, object, reason, fix string) {
		key := [4]string{masker.Text(object), masker.Text(reason), masker.Text(fix), string(id)}
		c.unchecked[key] = insert(c.unchecked[key], cluster.Name)
	}
	reasons := map[string]finding.Unchecked{}
	for _, entry := range slices.Backward(cluster.Unchecked) {
		reasons[entry.Object] = entry
	}
	for _, applier := range cluster.Appliers {
		short, long := applier.Name(), applier.Namespace()+"/"+applier.Name()
		for _, name := range []string{short, long} {
			// The value says whether the name may be shown.
			c.names[name] = masker.Text(name) == name
		}
		chosen[applier] = chosen[applier.Parent] || slices.Contains(c.wanted, short) || slices.Contains(c.wanted, long)
		if !chosen[applier] {
			continue
		}
		switch applier.State {
		case fleet.Broken:
			c.broken = true
			skip(unchecked.BuildBroken, applier.ID(), "it fails to build or render", "Run `fluxgate verify` to see why.")
		case fleet.Unavailable:
			known := reasons[applier.ID()]
			skip(cmp.Or(known.ID, unchecked.SourceNotPulled), applier.ID(), cmp.Or(known.Reason, "its chart or source is not at hand"), cmp.Or(known.Fix, "Run `fluxgate pull`."))
		case fleet.Resolved:
		}
		for _, object := range applier.Objects {
			for _, use := range usesIn(object) {
				switch {
				case fleet.HasPlaceholder(use.reference):
					skip(unchecked.VariableNotInGit, object.ID(), "an image depends on a value that is not in Git", "Supply the value, with --var if it is a variable.")
				case masker.Text(object.Secrets.Text(object.Object, use.reference)) != use.reference:
					skip(unchecked.ImageUnusable, object.ID(), "an image holds the value of a Secret", "Move that value to a ConfigMap.")
				case isReference(use.reference):
					c.record(use, masker.Text(object.ID()), cluster.Name)
				// Policies hold patterns such as "registry.example.com/*" in the shape of a pod spec.
				case !isPattern(use.reference):
					skip(unchecked.ImageUnusable, object.ID(), "an image is not a valid reference", "Correct it at "+object.Source.Locate(use.path...).String()+".")
				}
			}
		}
	}
}

func (c *Collector) record(use use, object, cluster string) {
	image := c.images[use.reference]
	if image == nil {
		image = &Image{Reference: use.reference, VolumeOnly: true}
		c.images[use.reference] = image
	}
	image.VolumeOnly = image.VolumeOnly && use.volume
	image.Objects, image.Clusters = insert(image.Objects, object), insert(image.Clusters, cluster)
}

// insert adds value to a sorted set.
func insert(sorted []string, value string) []string {
	if at, found := slices.BinarySearch(sorted, value); !found {
		return slices.Insert(sorted, at, value)
	}
	return sorted
}

// List returns the result, sorted. It fails if a wanted name matched nothing in any cluster.
func (c *Collector) List() (List, error) {
	for _, name := range c.wanted {
		if _, known := c.names[name]; known {
			continue
		}
		err := fmt.Errorf("no release or Kustomization is named %q", name)
		if nearest := text.Nearest(name, slices.Sorted(maps.Keys(c.names))); c.names[nearest] {
			err = fmt.Errorf("%w; did you mean %q?", err, nearest)
		}
		return List{}, err
	}
	list := List{Version: formatVersion, Images: []Image{}, Unchecked: []finding.Unchecked{}, Broken: c.broken}
	for _, image := range c.images {
		list.Images = append(list.Images, *image)
	}
	slices.SortFunc(list.Images, func(a, b Image) int { return strings.Compare(a.Reference, b.Reference) })
	for _, key := range slices.SortedFunc(maps.Keys(c.unchecked), func(a, b [4]string) int { return slices.Compare(a[:], b[:]) }) {
		list.Unchecked = append(list.Unchecked, finding.Unchecked{ID: unchecked.ID(key[3]), Object: key[0], Reason: key[1], Fix: key[2], Clusters: c.unchecked[key]})
	}
	return list, nil
}
