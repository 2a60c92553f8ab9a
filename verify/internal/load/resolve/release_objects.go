package resolve

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxgate/fluxgate/verify/internal/base/memo"
	"github.com/fluxgate/fluxgate/verify/internal/base/worker"
	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
	"github.com/fluxgate/fluxgate/verify/internal/load/lock"
	"github.com/fluxgate/fluxgate/verify/internal/load/render"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// chartMemos hold the work on releases that is the same in many clusters.
type chartMemos struct {
	task      memo.Map[struct{}, worker.Task[render.Request, render.Result]]
	renders   memo.Map[string, *rendered]
	values    memo.Map[string, *mergedValues]
	addresses memo.Map[[2]string, lock.Address]
}

// rendered is one distinct render, shared by every release that asks for the same.
type rendered struct {
	render.Result
	objects, retryObjects []renderedObject
	// apis are those of its CRDs.
	apis []string
	// err is a worker.Failure, or a failure to run at all.
	err error
}

type renderedObject struct {
	render.Object
	// inNamespace is content with the release's namespace, for a template that gives none.
	content     *manifest
	inNamespace func() *manifest
}

// renderOnce may be called from a job.
func (c *run) renderOnce(request render.Request) *rendered {
	key, _ := json.Marshal(request)
	return c.charts.renders.Get(digestOf(key), func() *rendered {
		result := &rendered{}
		result.Result, result.err = c.charts.task.Get(struct{}{}, render.NewTask).Call(c.ctx, c.Pool, request)
		result.objects, result.apis = c.internRendered(result.Objects, request.Release.Namespace)
		if result.Objects = nil; result.Retry != nil {
			result.retryObjects, _ = c.internRendered(result.Retry.Objects, request.Release.Namespace)
			result.Retry.Objects = nil
		}
		return result
	})
}

// internRendered puts the CRDs first, as they tell which of the others need a namespace, and returns their APIs too.
func (r *Resolver) internRendered(objects []render.Object, namespace string) (all []renderedObject, apis []string) {
	var crds, others []renderedObject
	for _, object := range objects {
		content := r.intern(object.JSON)
		object.JSON = nil
		entry := renderedObject{Object: object, content: content, inNamespace: sync.OnceValue(func() *manifest {
			return r.edit(content, func(object *unstructured.Unstructured) { object.SetNamespace(namespace) })
		})}
		if content.GroupVersionKind().GroupKind() == fleet.KindCRD {
			crds, apis = append(crds, entry), append(apis, render.ServedBy(content.Unstructured)...)
			continue
		}
		// Most will need it, and here it is made beside other jobs.
		if others = append(others, entry); content.GetNamespace() == "" {
			entry.inNamespace()
		}
	}
	return slices.Concat(crds, others), apis
}

func (r *release) addRendered() {
	result, chart := r.rendered, r.applier.Chart
	r.reads.Include(r.chart.from.durable(result.Inputs))
	if result.Name != "" {
		chart.Name, chart.Digest = result.Name, result.Digest
		chart.Version = strings.TrimSuffix(result.Version, "+"+r.chart.source.VersionMetadata)
	}
	if manifest, ok := r.fileOf(filepath.Join(r.chart.source.Path, "Chart.yaml")); ok {
		if dir := filepath.Dir(r.positionOf(manifest, 1).File); filepath.IsLocal(dir) {
			chart.Dir = filepath.ToSlash(dir)
		}
	}
	chart.Lookups, chart.CapabilityTests = r.uses(result.Lookups), r.uses(result.CapabilityTests)
	r.noteUpgrades()

	for _, made := range result.objects {
		if content, object := r.objectOf(made); object != nil {
			r.add(r.applier, content, object)
			r.hideSecretName(object)
		}
	}
	if r.values.incomplete {
		r.markIncomplete()
	}
}

// objectOf returns no object for one that helm-controller never applies.
func (r *release) objectOf(made renderedObject) (*manifest, *fleet.Object) {
	content := made.content
	hooks := hooksThatRun(r.applier.Release, content.GetName(), made.Hooks)
	if made.FromCRDsDir && content.GroupVersionKind().GroupKind() == fleet.KindCRD {
		content = r.crdAfterUpgrade(content)
	}
	if content == nil || len(made.Hooks) > 0 && len(hooks) == 0 {
		return nil, nil
	}
	if content.GetNamespace() == "" && r.cluster.GuessNamespaced(content.GroupVersionKind().GroupKind()) {
		content = made.inNamespace()
	}
	object := &fleet.Object{FromCRDsDir: made.FromCRDsDir, Template: made.Template, Hooks: hooks}
	object.Source = &templateLocator{release: r, place: made.Place, content: content}
	switch {
	case made.UsesLookup:
		object.Uncertain = "its template reads the cluster with lookup"
	case made.UsesPlaceholder:
		object.Uncertain, object.DerivedFields = fleet.ReadsUnknownValue, made.DerivedFields
	}
	object.Secrets = r.flowInto(made, content)
	return content, object
}

const valuesNotInGit = "some of its release's values are not in Git"

func (r *release) markIncomplete() {
	r.applier.Chart.ValuesIncomplete, r.valuesOpen = true, true
	for _, object := range r.applier.Objects {
		if !object.FromCRDsDir {
			object.Uncertain = valuesNotInGit
		}
	}
}

func hooksThatRun(release *helmv2.HelmRelease, name string, events []string) []string {
	return slices.DeleteFunc(slices.Clone(events), func(event string) bool {
		switch _, action, _ := strings.Cut(event, "-"); action {
		case "install":
			return release.GetInstall().DisableHooks
		case "upgrade":
			return release.GetUpgrade().DisableHooks
		case "rollback":
			return release.GetRollback().DisableHooks
		case "delete":
			return release.GetUninstall().DisableHooks
		default:
			return !testRuns(release, name)
		}
	})
}

func (r *release) uses(found []render.Use) (uses []fleet.TemplateUse) {
	for _, use := range found {
		position, _ := r.positionIn(use.Place)
		uses = append(uses, fleet.TemplateUse{Subject: use.Subject, Name: use.Name, Own: use.Own, Template: use.Template, Position: position})
	}
	return uses
}

// fileOf returns the file behind a path in the chart's source, if the user can edit it.
func (r *release) fileOf(name string) (string, bool) {
	file := r.chart.from.origin(r.chart.from.tree.Join(name))
	return file, name != "" && !r.chart.from.foreign && r.editable(file)
}

func (r *release) positionIn(place render.Place) (finding.Position, bool) {
	if file, editable := r.fileOf(place.File); editable {
		return r.positionOf(file, place.Line), true
	}
	return finding.Position{}, false
}

// templateLocator finds the lines behind a rendered object: in its template, or else at its HelmRelease.
type templateLocator struct {
	release *release
	place   render.Place
	content *manifest
}

// Locate implements fleet.Locator.
func (l *templateLocator) Locate(path ...any) finding.Position {
	file, editable := l.release.fileOf(l.place.File)
	if !editable {
		return l.release.applier.Object.Source.Locate()
	}
	template, _ := yamlfile.Read(file)
	return l.release.positionOf(file, render.FieldLine(string(template), l.place.Line, l.content.Object, path...))
}
