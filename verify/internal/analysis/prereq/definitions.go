package prereq

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/order"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// definition says where a kind's CRD comes from.
type definition struct {
	subject   string
	providers []order.Event
	label     string
	seen      bool
}

func (f *finder) findDefinitions() {
	definitions := map[schema.GroupKind]definition{}
	define := func(kind schema.GroupKind) definition {
		if _, known := definitions[kind]; !known {
			definitions[kind] = f.definitionOf(kind)
		}
		return definitions[kind]
	}
	for _, applier := range f.index.Appliers {
		tested := f.findCapabilities(applier, define)
		var done []schema.GroupKind
		for _, item := range f.index.Of(applier) {
			// A template that tests for its kind is skipped rather than refused.
			if !contents.IsCustom(item.GroupKind) || slices.Contains(done, item.GroupKind) || slices.Contains(tested, item.Group) {
				continue
			}
			defined := define(item.GroupKind)
			providers := on(applier.Target, defined.providers)
			// Helm builds a hook only when it runs it, and a chart that is not at hand is trusted to install itself.
			if (item.IsHook() || item.Object == nil) && slices.Contains(providers, order.Applied.At(applier)) {
				continue
			}
			done = append(done, item.GroupKind)
			f.add(&Need{
				Kind: CRD, Consumer: applier, Item: item, Path: []any{"kind"}, Blocks: order.Applied,
				Subject: defined.subject, About: item.GroupKind.String(), Providers: providers, Label: defined.label,
				Certain: defined.seen && !f.preinstalled[item.GroupKind] && !f.graph.Controllers.Bootstrapped,
			})
		}
	}
}

func (f *finder) definitionOf(kind schema.GroupKind) definition {
	defined := definition{subject: "the CRD of " + kind.Kind}
	for _, crd := range f.index.CRDs(kind) {
		defined.subject, defined.seen = "the CRD "+crd.GetName(), true
		defined.providers = append(defined.providers, order.Exists(crd))
	}
	entry := f.contractFor(kind)
	if entry == nil {
		return defined
	}
	defined.label = entry.Contract.Needs
	for _, release := range f.index.ReleasesOf(entry.Contract.Charts) {
		if release.State != fleet.Resolved && entry.Contract.InstalledBy == nil {
			defined.providers, defined.seen = append(defined.providers, order.Applied.At(release)), false
		}
	}
	if installers := f.installers(entry); len(installers) > 0 {
		defined.providers, defined.seen = append(defined.providers, installers...), false
	}
	return defined
}

// contractFor falls back on another kind of the group, since an operator's kinds arrive together.
func (f *finder) contractFor(kind schema.GroupKind) *catalogue.Entry {
	if entry := f.index.Entry(kind); entry != nil {
		return entry
	}
	if group := f.index.EntriesOfGroup(kind.Group); len(group) > 0 {
		return group[max(0, slices.IndexFunc(group, func(entry *catalogue.Entry) bool { return entry.Contract.InstalledBy != nil }))]
	}
	return nil
}

// installers are the appliers of the objects whose operator installs the entry's kind at run time.
func (f *finder) installers(entry *catalogue.Entry) []order.Event {
	if entry.Contract.InstalledBy == nil {
		return nil
	}
	var events []order.Event
	for _, item := range f.index.Items(entry.Contract.InstalledBy.GroupKind()) {
		events = append(events, order.Running.At(item.Applier))
	}
	return events
}

// findCapabilities adds a need for each custom API that a chart tests for, and returns their groups.
func (f *finder) findCapabilities(applier *fleet.Applier, define func(schema.GroupKind) definition) []string {
	if applier.Chart == nil {
		return nil
	}
	var groups []string
	for _, test := range applier.Chart.CapabilityTests {
		parts := strings.Split(test.Subject, "/")
		kind := schema.GroupKind{Group: parts[0]}
		if len(parts) > 2 {
			kind.Kind = parts[2]
		}
		if !contents.IsCustom(kind) {
			continue
		}
		defined := define(kind)
		providers := slices.Clone(defined.providers)
		for _, crd := range f.index.Items(fleet.KindCRD) {
			if _, group, _ := strings.Cut(crd.Name, "."); kind.Kind == "" && group == kind.Group {
				providers = append(providers, exists(crd))
			}
		}
		groups = append(groups, kind.Group)
		f.add(&Need{
			Kind: Capability, Consumer: applier, Providers: on(applier.Target, providers), Label: defined.label,
			Subject: "the API " + test.Subject + ", which " + test.Template + " tests for", About: test.Subject,
		})
	}
	return groups
}
