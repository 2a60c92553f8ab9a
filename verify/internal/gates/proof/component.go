package proof

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"github.com/fluxcd/pkg/apis/kustomize"
	"sigs.k8s.io/yaml"

	"github.com/fluxgate/fluxgate/verify/internal/base/worker"
	"github.com/fluxgate/fluxgate/verify/internal/gates/gate"
	"github.com/fluxgate/fluxgate/verify/internal/load/build"
	"github.com/fluxgate/fluxgate/verify/internal/load/source"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// subjects are what a component is built over. LABEL is its label, and KIND the kind that it gates.
// The release's own entry has a kind that contains KIND, which an unanchored selector would overwrite.
const subjects = `
{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: plain, labels: {LABEL: enabled}}, spec: {interval: 5m}}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: own, labels: {LABEL: enabled}}
spec:
  healthCheckExprs: [{apiVersion: own.example.com/v1, kind: OwnKIND, current: "true"}]
  waitStrategy: {name: legacy}
  install: {remediation: {retries: 3}}
  upgrade: {remediation: {retries: 3}, cleanupOnFail: true}
---
{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: layer, labels: {LABEL: enabled}}, spec: {wait: true}}
---
{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: unlabelled}, spec: {interval: 5m}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: labelled, labels: {LABEL: enabled}}}
`

// buildComponent returns the entry that the component really appends, or nil after reporting why there is none.
func (p *prover) buildComponent(ctx context.Context) (*kustomize.CustomHealthCheck, error) {
	at := p.entry.Locate(gate.KeyCurrent, "")
	const fix = "Keep to the files that `fluxgate new gate` writes, in a directory that needs no other."
	if !p.entry.IsComponent() {
		if p.entry.Label != "" {
			p.report(ruleid.GateComponentBroken, at, "the gate's directory has no kustomization.yaml, so no cluster can list it", fix)
			return nil, nil
		}
		return p.entry.Check, nil
	}
	if p.entry.Label == "" {
		p.report(ruleid.GateComponentBroken, at, "the component has no labelSelector of the form KEY=enabled", fix)
		return nil, nil
	}
	given := strings.NewReplacer("LABEL", p.entry.Label, "OwnKIND", strconv.Quote("Own"+p.kind().Kind)).Replace(subjects)
	built, err := p.kustomize(ctx, given)
	if failure, ok := errors.AsType[*worker.Failure](err); ok {
		p.report(ruleid.GateComponentBroken, at, "the component does not build: "+failure.Reason, fix)
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	checks, cause := appended(given, built, len(p.entry.Appended))
	if cause == "" && !slices.Equal(checks, p.entry.Appended) {
		cause = "builds to other expressions than the ones written here"
	}
	if cause != "" {
		p.report(ruleid.GateComponentBroken, at, "the component "+cause, fix)
	}
	switch {
	case checks == nil:
		return nil, nil
	case p.entry.Contract.Family != nil:
		// Whichever members the entries are for, the fixtures show the contract's own.
		return p.entry.Check, nil
	}
	return &checks[0], nil
}

func (p *prover) kustomize(ctx context.Context, resources string) ([]json.RawMessage, error) {
	scratch, err := os.MkdirTemp("", "fluxgate-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	root, err := filepath.EvalSymlinks(scratch)
	if err != nil {
		return nil, err
	}
	files, err := p.entry.ComponentFiles()
	if err != nil {
		return nil, &worker.Failure{Reason: err.Error()}
	}
	err = errors.Join(
		os.Mkdir(filepath.Join(root, "component"), fs.ModePerm),
		os.WriteFile(filepath.Join(root, "subjects.yaml"), []byte(resources), 0o600),
		os.WriteFile(filepath.Join(root, "kustomization.yaml"), []byte("resources: [subjects.yaml]\ncomponents: [component]\n"), 0o600))
	for name, content := range files {
		err = errors.Join(err, os.WriteFile(filepath.Join(root, "component", name), content, 0o600))
	}
	if err != nil {
		return nil, err
	}
	result, err := build.Task.Call(ctx, p.options.Pool, build.Request{Tree: source.Tree{Root: root, Filtered: true}})
	if err == nil && result.Error != "" {
		err = &worker.Failure{Reason: strings.NewReplacer(filepath.Join(root, "component"), p.entry.Dir, root, ".").Replace(result.Error)}
	}
	return result.Objects, err
}

// appended compares the subjects before and after. The cause completes "the component ...".
func appended(given string, built []json.RawMessage, count int) (checks []kustomize.CustomHealthCheck, cause string) {
	after := map[string]json.RawMessage{}
	for _, object := range built {
		var named helmv2.HelmRelease
		_ = json.Unmarshal(object, &named) // Only the name is wanted, and every subject is decoded again below.
		after[named.Name] = object
	}
	for document := range strings.SplitSeq(given, "---\n") {
		var was, is helmv2.HelmRelease
		var wasWhole, isWhole map[string]any
		if err := errors.Join(yaml.Unmarshal([]byte(document), &was), yaml.Unmarshal([]byte(document), &wasWhole)); err != nil {
			return nil, "has a label that is not valid"
		}
		if errors.Join(json.Unmarshal(after[was.Name], &is), json.Unmarshal(after[was.Name], &isWhole)) != nil {
			return nil, "removes, renames or damages a " + was.Kind
		}
		if was.Kind == "Namespace" || len(was.Labels) == 0 {
			if !reflect.DeepEqual(wasWhole, isWhole) {
				cause = fmt.Sprintf("changes a %s that does not ask for it", was.Kind)
			}
			continue
		}
		own, got := was.Spec.HealthCheckExprs, is.Spec.HealthCheckExprs
		if len(got) != len(own)+count || len(own) > 0 && got[0] != own[0] || checks != nil && !slices.Equal(checks, got[len(own):]) {
			return nil, fmt.Sprintf("does not append its one entry to the healthCheckExprs of a labelled %s that has %d of its own", was.Kind, len(own))
		}
		checks = got[len(own):]
		if fault := strategyFault(was.Kind, &is.Spec); fault != "" {
			cause = fault
		}
	}
	return checks, cause
}

func strategyFault(kind string, spec *helmv2.HelmReleaseSpec) string {
	retries := string(helmv2.ActionStrategyRetryOnFailure)
	switch install, upgrade := spec.Install, spec.Upgrade; {
	case kind != helmv2.HelmReleaseKind && (install != nil || upgrade != nil || spec.WaitStrategy != nil):
		return "gives a Kustomization the fields of a HelmRelease"
	case kind != helmv2.HelmReleaseKind:
		return ""
	case spec.WaitStrategy == nil || spec.WaitStrategy.Name != helmv2.WaitStrategyPoller:
		return "does not set waitStrategy to poller, the only one that runs gates"
	case install == nil || install.Strategy == nil || install.Strategy.Name != retries,
		upgrade == nil || upgrade.Strategy == nil || upgrade.Strategy.Name != retries:
		return "does not set RetryOnFailure on both install and upgrade, so a gate that times out can end in an uninstall"
	case install.Remediation != nil || upgrade.Remediation != nil || upgrade.CleanupOnFail:
		return "leaves remediation or cleanupOnFail beside RetryOnFailure"
	}
	return ""
}
