package refs

import (
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// Doubt says how likely it is that something which the repo does not show makes an object.
type Doubt int

const (
	// NoDoubt leaves only people and tools outside the cluster.
	NoDoubt Doubt = iota
	// Possible means that a chart that is not at hand writes to the namespace.
	Possible
	// Plausible means that the object is named after a custom resource, as what operators make is.
	Plausible
	// Foreign means that a Kustomization whose source is not at hand may write to the namespace.
	Foreign
	// Likely means that it is named after a release or a Kustomization that is not at hand.
	Likely
	// Unknowable means that something names it in a way that may make it, or that a build failed.
	Unknowable
)

// anyNamespace stands for all namespaces, and for none, in the maps of unseen.
const anyNamespace = "*"

// scope is a namespace of one API server.
type scope struct{ target, namespace string }

// named is a name in a scope.
type named struct {
	scope
	name string
}

// unseen is what may make objects that no manifest shows.
type unseen struct {
	level map[scope]Doubt
	// stems are the names after which such objects would be named.
	stems map[named]Doubt
	// namesakes counts the custom resources behind each.
	namesakes map[named]int
	// mentions holds, for each name, the lower-case kinds and fields in which objects with no contract hold it.
	mentions map[named][]string
	// operated holds the namespaces in which an operator may run pods.
	operated map[scope]bool
	// releases holds the namespaces of the releases that are not at hand, by name, and vague the kinds whose names are not all known.
	releases map[named]string
	vague    map[place]bool
}

// Prepare does now what the first judgement of a missing name would.
func (g *Graph) Prepare() { g.unseenMakers() }

func (g *Graph) unseenMakers() *unseen {
	if g.unseen != nil {
		return g.unseen
	}
	u := &unseen{
		level: map[scope]Doubt{}, stems: map[named]Doubt{}, namesakes: map[named]int{},
		mentions: map[named][]string{}, operated: map[scope]bool{},
		releases: map[named]string{}, vague: map[place]bool{},
	}
	for _, applier := range g.Index.Appliers {
		u.noteApplier(applier)
	}
	g.eachItem(func(item *contents.Item) { u.noteItem(g.Index, item) })
	for at := range g.providers {
		if fleet.HasPlaceholder(at.Namespace) {
			u.stem(scope{at.target, anyNamespace}, at.Name, Likely)
		}
		if at.Name == "" || fleet.HasPlaceholder(at.Name) {
			u.vague[at.withName("")] = true
		}
	}
	g.unseen = u
	return u
}

func (u *unseen) raise(in scope, doubt Doubt) { u.level[in] = max(u.level[in], doubt) }

func (u *unseen) stem(in scope, name string, doubt Doubt) {
	if name != "" {
		u.stems[named{in, name}] = max(u.stems[named{in, name}], doubt)
	}
}

func (u *unseen) noteApplier(applier *fleet.Applier) {
	if applier.Release == nil {
		in := scope{applier.Target, applier.Kustomization.Spec.TargetNamespace}
		if in.namespace == "" {
			in.namespace = anyNamespace
		}
		switch {
		case applier.State == fleet.Resolved:
		case applier.State == fleet.Broken:
			u.raise(in, Unknowable)
			u.raise(scope{applier.Target, ""}, Unknowable)
		case !strings.Contains(strings.ToLower(applier.Name()+applier.Kustomization.Spec.Path), "crd"):
			// A remote base is an upstream's manifests: they go where the rest of the build does, or are named after it.
			if len(applier.Objects) > 0 && in.namespace == anyNamespace {
				u.raise(in, Possible)
				for _, object := range applier.Objects {
					u.raise(scope{applier.Target, object.GetNamespace()}, Foreign)
				}
			} else {
				u.raise(in, Foreign)
				u.raise(scope{applier.Target, ""}, Foreign)
			}
			u.stem(in, applier.Name(), Likely)
		}
		return
	}
	if applier.State == fleet.Resolved && !applier.Chart.ValuesIncomplete {
		return
	}
	namespace := applier.Release.GetReleaseNamespace()
	names := []string{applier.Name(), applier.Release.GetReleaseName(), applier.Chart.Name}
	for _, field := range fieldpath.Search(applier.Chart.Values, func(key string) bool { return strings.HasSuffix(strings.ToLower(key), "nameoverride") }) {
		names = append(names, field.Text())
	}
	// A chart may write to any namespace that its values name, and an operator's then goes by the name of what it operates.
	for _, field := range fieldpath.Search(applier.Chart.Values, func(key string) bool { return key == "namespace" || key == "namespaceOverride" }) {
		for _, name := range names {
			if !slices.Contains(field.Path, any("parentRefs")) && field.Text() != "" {
				u.stem(scope{applier.Target, field.Text()}, strings.TrimSuffix(name, "-operator"), Likely)
			}
		}
	}
	for _, in := range []scope{{applier.Target, namespace}, {applier.Target, ""}} {
		u.raise(in, Possible)
		if applier.State == fleet.Broken && in.namespace != "" {
			u.raise(in, Unknowable)
		}
		for _, name := range names {
			u.stem(in, name, Likely)
			u.stem(in, strings.TrimSuffix(name, "-operator"), Plausible)
		}
		// Values often hold whole manifests, or name what the chart is to create.
		contents.EachEnabled(applier.Chart.Values, nil, func(field fieldpath.Field) {
			if kind := fieldpath.Text(field.Value, "kind"); kind != "" {
				u.mention(in, fieldpath.Text(field.Value, "metadata", "name"), kind)
				u.stem(in, fieldpath.Text(field.Value, "metadata", "name"), Plausible)
			}
			if fieldpath.Get(field.Value, "create") == true || fieldpath.Get(field.Value, "enabled") == true {
				u.mention(in, fieldpath.Text(field.Value, "name"), Last(field.Path))
			}
		})
	}
	u.releases[named{scope{target: applier.Target}, applier.Name()}] = namespace
}

// Last returns the last key of a path.
func Last(path []any) string {
	for _, step := range slices.Backward(path) {
		if key, ok := step.(string); ok {
			return key
		}
	}
	return ""
}

func (u *unseen) mention(in scope, name, context string) {
	key, context := named{in, name}, strings.ToLower(context)
	if name != "" && len(name) <= longestName && !slices.Contains(u.mentions[key], context) && len(u.mentions[key]) < mostCompared {
		u.mentions[key] = append(u.mentions[key], context)
	}
}

// anyKind is the context of a mention that may make an object of whatever kind.
const anyKind = "*"

func (u *unseen) noteItem(index *contents.Index, item *contents.Item) {
	in, everywhere := scope{item.Applier.Target, item.Namespace}, scope{item.Applier.Target, anyNamespace}
	custom := contents.IsCustom(item.GroupKind)
	described := slices.ContainsFunc(item.Links(), func(links *catalogue.Links) bool {
		return len(links.Secrets)+len(links.Produces)+len(links.References)+len(links.Selectors)+len(links.Embeds) > 0
	})
	if custom && makesWorkloads(item, described) || item.GroupKind == contents.KindStatefulSet {
		u.stem(in, item.Name, Plausible)
		u.namesakes[named{in, item.Name}]++
		u.operated[in] = u.operated[in] || custom
	}
	if item.Object == nil {
		return
	}
	if asksForCopies(item) {
		u.mention(everywhere, item.Name, item.Kind)
		for _, product := range item.Products() {
			u.mention(everywhere, product.Name, product.Kind)
		}
	}
	if pod, found := item.PodSpec(); found {
		for _, container := range contents.Containers(pod) {
			if command := Command(container); strings.Contains(command, "kubectl") {
				for _, word := range strings.FieldsFunc(command, func(r rune) bool { return strings.ContainsRune(" \t\n\"'=/;", r) }) {
					u.mention(everywhere, word, anyKind)
				}
			}
		}
	}
	if !custom || described {
		return
	}
	// With no word on its links, an operator may make whatever its object names, and a kind with no namespace may make it anywhere.
	if namespaced, known := index.Scope(item.GroupKind); !namespaced && (known || item.Namespace == "" || isSpread(item)) {
		in = everywhere
	}
	contents.EachEnabled(item.Object.Object, nil, func(field fieldpath.Field) {
		if field.Text() != "" {
			u.mention(in, field.Text(), item.Kind+"."+fieldpath.String(field.Path))
		}
		if kind := fieldpath.Text(field.Value, "kind"); kind != "" && len(field.Path) > 0 && !strings.Contains(Last(field.Path), "Ref") {
			u.mention(in, fieldpath.Text(field.Value, "name")+fieldpath.Text(field.Value, "metadata", "name"), kind)
		}
	})
	if in == everywhere && makesWorkloads(item, false) {
		u.stem(everywhere, item.Name, Plausible)
	}
}

// isSpread recognises a kind that writes to other namespaces by the selector that it has for them.
func isSpread(item *contents.Item) bool {
	return len(fieldpath.Search(item.Object.Object["spec"], func(key string) bool { return key == "namespaceSelector" || key == "target" })) > 0
}

// passiveKinds end the names of kinds that are as a rule only read.
var passiveKinds = []string{"Route", "Policy", "Rule", "Monitor", "Endpoint", "Dashboard", "Source", "Destination", "Issuer", "SecretStore"}

// makesWorkloads spares the kinds that make nothing at all, and those that are known to make nothing but a Secret.
func makesWorkloads(item *contents.Item, described bool) bool {
	switch {
	case item.Entry != nil && item.Entry.Contract.Role == catalogue.Configuration, item.Entry == nil && described:
		return false
	case described && (strings.Contains(item.Kind, "Secret") || item.Kind == "Certificate"):
		return false
	}
	return !slices.ContainsFunc(passiveKinds, func(word string) bool { return strings.HasSuffix(item.Kind, word) })
}

// asksForCopies is IsReplicated, for the item and for the templates of what is made for it.
func asksForCopies(item *contents.Item) bool {
	if item.GroupKind == fleet.KindSecret || item.GroupKind == fleet.KindConfigMap {
		return item.Object.IsReplicated()
	}
	return len(item.Products()) > 0 && len(fieldpath.Search(item.Object.Object, fleet.AsksForCopies)) > 0
}

// Command joins a container's command and arguments.
func Command(container fieldpath.Field) string {
	var words []string
	for _, field := range slices.Concat(fieldpath.Select(container.Value, "command[]"), fieldpath.Select(container.Value, "args[]")) {
		words = append(words, field.Text())
	}
	return strings.Join(words, " ")
}

// Doubt says how likely it is that an object exists although nothing in the repo is known to make it.
func (g *Graph) Doubt(target string, key fleet.Key) Doubt {
	u, at := g.unseenMakers(), g.placeOf(target, key)
	if g.Index.Standalone || fleet.HasPlaceholder(key.Namespace+key.Name) || contents.IsGiven(at.Key) || g.IsRootSource(at.Key) {
		return Unknowable
	}
	doubt := NoDoubt
	if u.vague[at.withName("")] {
		doubt = Likely
	} else if target != "" {
		// A remote cluster holds more than this repo sends there.
		doubt = Foreign
	} else if strings.HasPrefix(at.Namespace, "kube-") {
		doubt = Possible
	}
	for _, in := range []scope{{target, at.Namespace}, {target, anyNamespace}} {
		if slices.ContainsFunc(u.mentions[named{in, at.Name}], func(context string) bool { return speaksOf(context, at.Kind) }) {
			return Unknowable
		}
		doubt = max(doubt, u.level[in])
		for _, run := range wordRuns(at.Name) {
			doubt = max(doubt, u.stems[named{in, run}])
		}
	}
	return doubt
}

// IsRootSource reports whether key is the source that the cluster was bootstrapped with.
func (g *Graph) IsRootSource(key fleet.Key) bool {
	root := g.Index.Appliers[0].Kustomization
	return key.Group == fleet.SourceGroup && root != nil && key.Name == root.Spec.SourceRef.Name && key.Namespace == root.Namespace
}

// speaksOf reports whether a kind or a field's path has to do with a kind.
func speaksOf(context, kind string) bool {
	word := strings.TrimPrefix(strings.ToLower(kind), "cluster")
	// An Issuer is not made by the ClusterIssuer of its name.
	if strings.HasPrefix(strings.TrimPrefix(context, "cluster"), word+".metadata.") {
		return false
	}
	return context == anyKind || strings.Contains(context, word) || kind == fleet.KindPVC.Kind && strings.Contains(context, "claim")
}

// wordRuns returns every run of neighbouring words in a name.
func wordRuns(name string) (runs []string) {
	words := strings.Split(name[:min(len(name), longestName)], "-")
	for from := range words {
		for to := from + 1; to <= len(words); to++ {
			runs = append(runs, strings.Join(words[from:to], "-"))
		}
	}
	return runs
}
