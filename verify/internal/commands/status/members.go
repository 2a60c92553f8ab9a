package status

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/fluxcd/cli-utils/pkg/object"
	ssautils "github.com/fluxcd/pkg/ssa/utils"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/commands/live"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

const sectionStorage = "Helm storage"

// readMembers fetches, many at a time, what judging will then ask for one by one.
func (p *pass) readMembers(ctx context.Context, appliers []*fluxObject) {
	live.Each(appliers, func(_ int, applier *fluxObject) { p.members(ctx, applier) })
	var keys []fleet.Key
	var kinds []schema.GroupKind
	for _, applier := range appliers {
		for _, key := range *applier.members {
			keys = append(keys, key)
			if p.reads.listed(key) && !slices.Contains(kinds, key.GroupKind) {
				kinds = append(kinds, key.GroupKind)
			}
		}
	}
	live.Each(kinds, func(_ int, kind schema.GroupKind) { p.reads.list(ctx, kind) })
	live.Each(keys, func(_ int, key fleet.Key) { _, _ = p.reads.lookup(ctx, key) })
}

// members returns the objects of an applier whose health is worth reading.
func (p *pass) members(ctx context.Context, applier *fluxObject) []fleet.Key {
	if applier.members != nil {
		return *applier.members
	}
	var members []fleet.Key
	// What an object that is being deleted has already removed is not missing.
	if !applier.remote() && applier.raw.GetDeletionTimestamp() == nil {
		named := namedIn(applier.failureMessages())
		checked := applier.healthChecks()
		for _, key := range slices.Concat(p.inventory(ctx, applier), checked) {
			name := withoutGroup(key)
			if key != applier.key && (named[name] || p.hasHealth(applier, key.GroupKind) || slices.Contains(checked, key)) {
				members = append(members, key)
			}
			delete(named, name)
		}
		members = append(members, p.findNamed(ctx, applier, named)...)
		slices.SortFunc(members, compareKeys)
		members = slices.Compact(members)
	}
	applier.members = &members
	return members
}

func (o *fluxObject) healthChecks() []fleet.Key {
	if o.Spec.Wait {
		return nil
	}
	var keys []fleet.Key
	for _, check := range o.Spec.HealthChecks {
		// Flux reads a check without an apiVersion as apps/v1.
		keys = append(keys, check.from(kindDeployment, ""))
	}
	return keys
}

func (p *pass) inventory(ctx context.Context, applier *fluxObject) []fleet.Key {
	var keys []fleet.Key
	if applier.Status.Inventory != nil {
		for _, entry := range applier.Status.Inventory.Entries {
			id, err := object.ParseObjMetadata(entry.ID)
			if err != nil {
				p.reads.fail("inventories", fmt.Errorf("%s: %w", applier.key, err))
				continue
			}
			keys = append(keys, fleet.Key{GroupKind: id.GroupKind, Namespace: id.Namespace, Name: id.Name})
		}
		return keys
	}
	// A HelmRelease has an inventory only from Flux 2.8, and only once an action has ended.
	if applier.key.GroupKind != kindRelease || len(applier.Status.History) == 0 && !applier.ready() && !applier.waitsForHealth() {
		return nil
	}
	return p.storedInventory(ctx, applier)
}

// storedRevision identifies a deployed revision, whose manifest can no longer change.
type storedRevision struct {
	release fleet.Key
	version int
	digest  string
}

func (p *pass) storedInventory(ctx context.Context, applier *fluxObject) (keys []fleet.Key) {
	var revision storedRevision
	if history := applier.history(); len(history) > 0 && applier.ready() {
		revision = storedRevision{applier.key, history[0].Version, history[0].Digest}
		if known, ok := p.stored.Load(revision); ok {
			return known.([]fleet.Key)
		}
	}
	stored, err := applier.release().Stored(ctx, p.reads)
	if live.IsAbsent(err) && applier.ready() {
		p.reads.fail(sectionStorage, fmt.Errorf("%s has no inventory, and no record in the Secrets that are Helm's storage", applier.key))
	}
	if err != nil || stored.Info.Status == "uninstalled" {
		p.reads.fail(sectionStorage, err)
		return nil
	}
	manifests, err := ssautils.ReadObjects(strings.NewReader(stored.Manifest))
	if err != nil {
		// The parser's own error may quote the manifest, and with it a Secret.
		p.reads.fail(sectionStorage, fmt.Errorf("the stored manifest of %s cannot be parsed", applier.key))
		return nil
	}
	for _, manifest := range manifests {
		key := fleet.KeyOf(manifest)
		key.Namespace = cmp.Or(key.Namespace, stored.Namespace)
		keys = append(keys, key)
	}
	if revision.version > 0 {
		p.stored.Store(revision, keys)
	}
	return keys
}

// hasHealth spares the reads, and the rights, for kinds that are done once they are applied.
func (p *pass) hasHealth(applier *fluxObject, kind schema.GroupKind) bool {
	if isFlux(kind) || slices.Contains(workloadKinds(), kind) || applier.ownCheck(kind) != nil {
		return true
	}
	if entry := p.options.Catalogue.ForKind(kind); entry != nil {
		return entry.Contract.Role != catalogue.Configuration
	}
	// Of notification-controller's kinds, only Receiver has a status.
	return !fleet.BuiltIn(kind) && (kind.Group != "notification.toolkit.fluxcd.io" || kind.Kind == "Receiver")
}

var namedObject = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b([A-Z]\w*)/(?:([a-z0-9-]*)/)?([\w.:-]+) (?:status: '|not ready\. )`)
})

// namedIn returns the objects that a failed wait names. The message gives no group.
func namedIn(message string) map[fleet.Key]bool {
	named := map[fleet.Key]bool{}
	for _, match := range namedObject().FindAllStringSubmatch(message, -1) {
		named[fleet.Key{GroupKind: schema.GroupKind{Kind: match[1]}, Namespace: match[2], Name: match[3]}] = true
	}
	return named
}

func withoutGroup(key fleet.Key) fleet.Key {
	key.Group = ""
	return key
}

// findNamed looks for named objects that no inventory lists: hooks, and everything when storage cannot be read.
func (p *pass) findNamed(ctx context.Context, applier *fluxObject, named map[fleet.Key]bool) []fleet.Key {
	if len(named) == 0 {
		return nil
	}
	kinds := slices.Concat(workloadKinds(), fluxKinds())
	for _, check := range slices.Concat(applier.Spec.HealthCheckExprs, p.options.Catalogue.Checks()) {
		kinds = append(kinds, fleet.GateKind(check))
	}
	var found []fleet.Key
	for key := range named {
		for _, kind := range kinds {
			if key.Group = kind.Group; kind.Kind == key.Kind {
				if _, err := p.reads.Get(ctx, key); err == nil {
					found = append(found, key)
				}
			}
		}
	}
	return found
}

// judgeMembers links an applier to its unhealthy members. Its node n is nil if it is Ready.
func (p *pass) judgeMembers(ctx context.Context, applier *fluxObject, n *node) {
	waits := applier.waitsForHealth()
	checked, named := applier.healthChecks(), namedIn(applier.failureMessages())
	for _, key := range p.members(ctx, applier) {
		member, holdsFlux := p.judgeMember(ctx, applier, key)
		if member == nil {
			continue
		}
		if member.object == nil && (key.GroupKind == kindJob || key.GroupKind == kindPod) {
			// Finished Jobs and Pods are cleaned up.
			continue
		}
		member.AppliedBy = cmp.Or(member.AppliedBy, applier.key.String())
		if member.object == nil && applier.ready() && !applier.suspended() {
			member.quiet = false
			member.Fix = "Have Flux apply it again: something deleted it after it was applied."
		}
		if key.GroupKind == kindPod {
			// No controller above this pod would report it.
			member.quiet = false
		}
		watched := applier.key.GroupKind != kindKustomization || applier.Spec.Wait || slices.Contains(checked, key)
		switch {
		case n != nil && waits && (watched && holdsFlux || named[withoutGroup(key)] && member.object != nil):
			n.waitFor(member)
		case n == nil && !member.quiet && (watched || !isFlux(key.GroupKind)):
			// A Kustomization that does not wait never claimed that its releases work.
			p.falselyReady[member] = append(p.falselyReady[member], applier)
		}
	}
}

// judgeMember also says whether the applier's own health check sees the trouble.
func (p *pass) judgeMember(ctx context.Context, applier *fluxObject, key fleet.Key) (member *node, holdsFlux bool) {
	if isFlux(key.GroupKind) {
		return p.judgeFlux(ctx, key), true
	}
	raw, err := p.reads.lookup(ctx, key)
	if err != nil {
		return p.judgeAbsent(key, err), true
	}
	p.summary.Objects++
	member = p.judgeObject(ctx, raw, applier)
	return member, member != nil && !member.unseenByFlux
}
