package standin

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/fluxcd/pkg/apis/meta"
	sourcev1 "github.com/fluxcd/source-controller/api/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/load/resolve"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/server/apiserver"
)

var kindHelmChart = sourceKind(sourcev1.HelmChartKind)

func sourceKind(kind string) schema.GroupKind {
	return schema.GroupKind{Group: fleet.SourceGroup, Kind: kind}
}

// sourceAt reads a reference to a source.
func sourceAt(reference any, namespace string) fleet.Key {
	return fleet.Key{
		GroupKind: sourceKind(fieldpath.Text(reference, "kind")), Name: fieldpath.Text(reference, "name"),
		Namespace: cmp.Or(fieldpath.Text(reference, "namespace"), namespace),
	}
}

func revisionOf(source apiserver.Stored) string {
	return fieldpath.Text(source.Object, "status", "artifact", "revision")
}

// edition is one state of a source, for which it is packaged once.
type edition struct {
	fleet.Key
	generation int64
	upstream   string
}

type packaging struct {
	artifact *meta.Artifact
	err      error
}

type sourceStatus struct {
	conventional
	Artifact any `json:"artifact,omitempty"`
}

// playSource does what source-controller would, from what is on disk.
func (w *World) playSource(key fleet.Key, stored apiserver.Stored) {
	spec := stored.Object["spec"]
	if fieldpath.Get(spec, "suspend") == true || key.Kind == sourcev1.HelmRepositoryKind && fieldpath.Text(spec, "type") == "oci" {
		return
	}
	// A source that fails goes on serving its last artifact.
	status := sourceStatus{Artifact: fieldpath.Get(stored.Object, "status", "artifact")}
	wanted := edition{Key: key, generation: stored.GetGeneration()}
	if key.GroupKind == kindHelmChart && fieldpath.Text(spec, "sourceRef", "name") != standInName {
		from := sourceAt(fieldpath.Get(spec, "sourceRef"), key.Namespace)
		w.provideSource(from)
		upstream, exists := w.watch(key, from)
		if !exists || revisionOf(upstream) == "" && fieldpath.Text(upstream.Object, "spec", "type") != "oci" {
			reason, message := "NoSourceArtifact", "no artifact is available for %s"
			if !exists {
				reason, message = "SourceUnavailable", "its source, %s, does not exist"
			}
			status.conventional = w.readyUnless(stored, reason, fmt.Sprintf(message, from))
			w.setStatus(stored, status)
			return
		}
		if from.Kind != sourcev1.HelmRepositoryKind {
			wanted.upstream = revisionOf(upstream)
		}
	}
	packaged, known := w.packagings[wanted]
	if !known {
		packaged.artifact, packaged.err = w.pack(wanted, stored)
		w.packagings[wanted] = packaged
	}
	status.conventional = w.readyUnless(stored, "", "")
	observed := fieldpath.Get(stored.Object, "status", "observedGeneration") == stored.GetGeneration()
	switch {
	case packaged.err != nil:
		status.conventional = w.readyUnless(stored, "BuildFailed", packaged.err.Error())
	// source-controller keeps a chart whose version is the same, whatever its files now hold.
	case key.GroupKind != kindHelmChart || !observed || revisionOf(stored) != packaged.artifact.Revision:
		status.Artifact = packaged.artifact
	}
	w.setStatus(stored, status)
}

func (w *World) pack(wanted edition, stored apiserver.Stored) (*meta.Artifact, error) {
	switch key := wanted.Key; {
	case key.GroupKind == kindHelmChart && fieldpath.Text(stored.Object, "spec", "sourceRef", "name") == standInName:
		release := fleet.Key{GroupKind: fleet.KindHelmRelease, Namespace: key.Namespace, Name: fieldpath.Text(stored.Object, "spec", "chart")}
		var content *fleet.Applier
		if w.prebuilt[release] {
			content = w.declared[release]
		}
		chart, err := standInChart(content)
		return w.artifacts.publish(chart.Archive, chart.Version, w.now()), err
	case key.GroupKind == kindHelmChart:
		chart, err := w.HelmChart(stored.Unstructured, wanted.upstream)
		if errors.Is(err, resolve.ErrNotAtHand) {
			chart, err = standInChart(nil)
		}
		return w.artifacts.publish(chart.Archive, chart.Version, w.now()), err
	case w.chartSources[key]:
		chart, tag, err := w.ChartIn(key)
		if errors.Is(err, resolve.ErrNotAtHand) {
			chart, err = standInChart(nil)
		}
		return w.artifacts.publish(chart.Archive, cmp.Or(tag, "latest")+"@sha256:"+cmp.Or(chart.Digest, digestOf(chart.Archive)), w.now()), err
	}
	files, origin, err := w.filesFor(wanted.Key)
	if err != nil {
		return nil, err
	}
	archive, err := tarball(files)
	revision := "latest@sha256:" + digestOf(archive)
	if wanted.Kind == sourcev1.GitRepositoryKind {
		// Another commit is another revision, even where the artifact's files are the same.
		revision = "main@sha1:" + digestOf([]byte(origin + revision))[:40]
	}
	return w.artifacts.publish(archive, revision, w.now()), err
}

func (w *World) filesFor(key fleet.Key) (files map[string][]byte, origin string, err error) {
	if applier := w.prebuiltSources[key]; applier != nil {
		files, err = w.prebuild(applier)
		return files, "", err
	}
	if key.Kind == sourcev1.HelmRepositoryKind {
		return nil, "", nil
	}
	tree, err := w.Tree(key)
	if errors.Is(err, resolve.ErrNotAtHand) {
		return nil, "", nil
	} else if err != nil {
		return nil, "", err
	}
	files, err = filesOf(tree, w.Untracked)
	return files, tree.Root, err
}

// provideSource makes a source that is not in Git, if its content is known: the one that bootstrapping makes,
// one that is given with --source, a generator's artifact, or the stand-ins' own.
func (w *World) provideSource(key fleet.Key) {
	if _, exists := w.objects[key]; exists || w.Find("", key) != nil || key.GroupKind == kindHelmChart {
		return
	}
	if _, err := w.Tree(key); errors.Is(err, resolve.ErrNotAtHand) && w.prebuiltSources[key] == nil {
		return
	}
	spec := map[string]any{"interval": longInterval}
	switch key.Kind {
	case sourcev1.GitRepositoryKind:
		spec["url"] = "https://" + standInName + ".invalid/" + key.Name
	case sourcev1.OCIRepositoryKind:
		spec["url"] = "oci://" + standInName + ".invalid/" + key.Name
	case sourcev1.BucketKind:
		spec["endpoint"], spec["bucketName"] = standInName+".invalid", key.Name
	case sourcev1.ExternalArtifactKind:
		spec = map[string]any{}
	default:
		return
	}
	if !strings.HasPrefix(key.Name, standInName) && key != w.rootSource && key.Kind != sourcev1.ExternalArtifactKind {
		w.note(key, "it is not in the repo, and was made from the directory that stands for it")
	}
	w.make(newObject("v1", key, map[string]any{"spec": spec}), nil)
}
