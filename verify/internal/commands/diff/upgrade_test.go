package diff

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/fluxgate/fluxgate/verify/internal/report"
)

const (
	template   = "chart/templates/objects.yaml"
	storeClaim = "PersistentVolumeClaim/shop/store"
	gadgetCRD  = `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: gadgets.example.com},
  spec: {group: example.com, scope: Namespaced, names: {kind: Gadget, plural: gadgets}, versions: [{name: v1, served: true, storage: true,
    schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {a: {type: integer}}}}}}}]}}`
	webDeployment = `{apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop}, spec: {selector: {matchLabels: {a: b}},
  template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}`
)

func onUpgrade(settings string) edit {
	return replace(release, "upgrade: {", "upgrade: {"+settings+", ")
}
func onInstall(settings string) edit {
	return replace(release, "install: {", "install: {"+settings+", ")
}

func gadget(spec string) edit {
	return write("chart/templates/gadget.yaml", "{apiVersion: example.com/v1, kind: Gadget, metadata: {name: g}, spec: {"+spec+"}}")
}

func upgradeScenarios() map[string]scenario {
	newValue, newVersion := replace(release, "size: 2", "size: 3"), replace("chart/Chart.yaml", "1.0.0", "1.1.0")
	byRevision, note := replace(release, "chart: ./chart,", "chart: ./chart, reconcileStrategy: Revision,"), write("NOTES", "text")
	installOnly := replace(template, "if .Values.claim", "if .Release.IsInstall")
	hooked := annotate(template, "store", `helm.sh/hook: "pre-install,pre-upgrade"`)
	refusing := write("chart/templates/no.yaml", `{{ if .Release.IsUpgrade }}{{ fail "migrate by hand" }}{{ end }}`)
	randomJob := write("chart/templates/job.yaml", "apiVersion: batch/v1\nkind: Job\nmetadata: {name: j}\n"+
		"spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: {{ randAlpha 5 }} }]}}}")
	withCRD := []edit{write("chart/crds/gadget.yaml", gadgetCRD), gadget("a: 1")}
	newField := []edit{newVersion, replace("chart/crds/gadget.yaml", "{a: {", "{b: {type: integer}, a: {"), gadget("b: 1")}
	stale := []string{"error unknown-field Gadget/shop/g", "note crd-not-upgraded " + store}
	schema := write("chart/values.schema.json", `{"properties": {"size": {"maximum": 2}}}`)
	const recreate = "spec: {strategy: {type: Recreate}, selector"
	const owned = "spec: {strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}}, selector"
	adopting := []edit{
		replace("apps/claim.yaml", "name: uploads\n", "name: store\n  annotations: {kustomize.toolkit.fluxcd.io/prune: disabled}\n"),
		replace("apps/claim.yaml", "  storageClassName: fast\n", ""), replace("apps/claim.yaml", "2Gi", "1Gi"), replace(release, "claim: true", "claim: false"),
	}
	adopt := []edit{remove("apps/claim.yaml"), replace(release, "claim: false", "claim: true")}
	return map[string]scenario{
		"what only an install renders": {
			base: []edit{installOnly}, head: []edit{newValue}, findings: []string{"error prune-deletes-data " + storeClaim}, mentions: []string{"only an install renders it"},
		},
		"and no upgrade":        {base: []edit{installOnly}, head: []edit{note, replace(release, "10m", "20m")}, changes: []string{"changed " + store}},
		"a hook with data":      {base: []edit{hooked}, head: []edit{newValue}, findings: []string{"error prune-deletes-data " + storeClaim}, mentions: []string{"it is a hook"}},
		"a hook, at any commit": {base: []edit{hooked, byRevision}, head: []edit{note}, findings: []string{"error prune-deletes-data " + storeClaim}},
		"a hook, and no commit": {base: []edit{hooked, byRevision}, changes: []string{}},
		"an upgrade branch":     {base: []edit{refusing}, head: []edit{newValue}, findings: []string{"error render-failed " + store}, mentions: []string{"at the upgrade", "migrate by hand"}},
		"a random Job":          {base: []edit{randomJob}, head: []edit{newValue}, findings: []string{"error immutable-field Job/shop/j"}},
		"a commit alone":        {base: []edit{byRevision}, head: []edit{note}, changes: []string{}, mentions: []string{store + ": with reconcileStrategy: Revision"}},
		"an idle value":         {head: []edit{replace(release, "size: 2", "size: 2, idle: 1")}, findings: []string{"note values-unread " + store}, mentions: []string{store + ": its values change"}},
		"a kept password": {
			base: []edit{replace(template, "randAlphaNum 20", `(dig "data" "password" (b64enc (print .Values.size)) (lookup "v1" "Secret" "shop" "random")) | b64dec`)},
			head: []edit{newValue}, changes: []string{"changed Widget/shop/store", "changed " + store},
		},

		"preserved values": {
			base: []edit{onUpgrade("preserveValues: true")}, head: []edit{replace(release, ", claim: true", "")},
			changes: []string{"changed " + store}, findings: []string{"warning removed-value-stays " + store}, mentions: []string{"keeps claim"},
		},
		"a value that is only changed": {base: []edit{onUpgrade("preserveValues: true")}, head: []edit{newValue}},
		"the commit in a Job": {
			base: []edit{byRevision, randomJob, replace("chart/templates/job.yaml", "randAlpha 5", `.Chart.Version | replace "+" "_" | print "i:"`)},
			head: []edit{note}, findings: []string{"error immutable-field Job/shop/j"},
		},
		"preserved defaults": {
			base: []edit{onUpgrade("preserveValues: true"), replace(release, ", claim: true", ""), write("chart/values.yaml", "claim: true")},
			head: []edit{newVersion, write("chart/values.yaml", "claim: false")}, changes: []string{},
		},
		"the upgrade's schema": {
			base: []edit{schema, onInstall("disableSchemaValidation: true")}, head: []edit{newValue},
			findings: []string{"error values-break-schema " + store, "warning retry-fails " + store},
		},
		"force": {
			base: []edit{onInstall("serverSideApply: false"), onUpgrade("force: true")}, head: []edit{newValue},
			findings: []string{"error immutable-field " + storeClaim}, mentions: []string{"Remove `upgrade.force`"},
		},

		"CRDs by server-side apply": {base: withCRD, head: newField},
		"CRDs skipped":              {base: append([]edit{onUpgrade("crds: Skip")}, withCRD...), head: newField, findings: stale, mentions: []string{"CreateReplace"}},
		"CRDs only created": {
			base: append([]edit{onInstall("serverSideApply: false")}, withCRD...), head: newField,
			findings: []string{"warning dropped-field Gadget/shop/g", stale[1]},
		},
		"a new CRD skipped": {
			base: []edit{onUpgrade("crds: Skip")}, head: append([]edit{newVersion}, withCRD...), findings: []string{"error crd-not-upgraded Gadget/shop/g", stale[1]},
		},

		"adopted":     {base: adopting, head: adopt},
		"not adopted": {base: append([]edit{onUpgrade("disableTakeOwnership: true")}, adopting...), head: adopt, findings: []string{"error ownership-refused " + store}},

		"a default in the way": {
			base: []edit{write("apps/web.yaml", webDeployment)}, head: []edit{replace("apps/web.yaml", "spec: {selector", recreate)},
			findings: []string{"error immutable-field Deployment/shop/web"}, mentions: []string{"First write out spec.strategy.rollingUpdate"},
		},
		"once it is owned": {
			base: []edit{write("apps/web.yaml", webDeployment), replace("apps/web.yaml", "spec: {selector", owned)}, head: []edit{replace("apps/web.yaml", owned, recreate)},
		},
		"or patched client-side": {
			base: []edit{write("chart/templates/web.yaml", webDeployment), onInstall("serverSideApply: false")},
			head: []edit{newVersion, replace("chart/templates/web.yaml", "spec: {selector", recreate)},
		},

		"a stateless release is removed": {base: []edit{replace(release, "claim: true", "claim: false")}, head: []edit{remove(release)}},
		"a retained volume is removed": {
			base: []edit{write("apps/pv.yaml", "{apiVersion: v1, kind: PersistentVolume, metadata: {name: v}, spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], hostPath: {path: /v}}}")},
			head: []edit{remove("apps/pv.yaml")}, changes: []string{"deleted PersistentVolume//v"},
		},
	}
}

func init() { maps.Copy(scenarios, upgradeScenarios()) }

func TestSharedChangeIsShownOnce(t *testing.T) {
	result := &Result{Report: &report.Report{Summary: report.Summary{Clusters: 1}}}
	label := Field{Path: "metadata.labels.team", Lines: []string{"+ shop"}, scalar: true}
	for i := range 40 {
		result.Changes = append(result.Changes, Change{Action: Changed, Object: fmt.Sprint("ConfigMap/a/b", i), Clusters: []string{"prod"}, Fields: []Field{label}})
	}
	result.Changes[39].Fields = []Field{label, {Path: "data.own", Lines: []string{"+ value"}, scalar: true}}
	for _, format := range []string{"text", "markdown", "html"} {
		var out strings.Builder
		must(0, result.Write(&out, format, report.Options{}))
		text := out.String()
		if strings.Count(text, label.Path) != 1 || !strings.Contains(text, "40 objects") || !strings.Contains(text, "ConfigMap/a/b39") || !strings.Contains(text, "data.own") {
			t.Errorf("%s:\n%s", format, text)
		}
	}
	if text := printed(result, "text"); strings.Count(text, label.Path) != 40 {
		t.Errorf("verbose leaves some out:\n%s", text)
	}
}
