package render

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	release "helm.sh/helm/v4/pkg/release/v1"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"
	kyaml "sigs.k8s.io/kustomize/kyaml/yaml"
)

// originAnnotation is the one that Helm puts on every object while it post-renders.
// Patches can rely on it: it is why metadata.annotations always exists.
const originAnnotation = "postrenderer.helm.sh/postrender-filename"

// postRender runs one stream of documents through spec.postRenderers.
func (in *install) postRender(documents []document) ([]document, *Failure) {
	if failure := in.refuseRepeats(documents); failure != nil || len(documents) == 0 {
		return nil, failure
	}
	in.result.IdlePatches = nil
	for i, renderer := range in.Release.PostRenderers {
		if renderer.Kustomize == nil {
			continue
		}
		// A fault of the template must not be blamed on the patch that meets it first.
		for _, doc := range documents {
			if _, err := decode(doc); err != nil {
				return nil, in.documentFailure(doc, err)
			}
		}
		patched, idle, err := kustomize(documents, renderer.Kustomize)
		if err != nil {
			failure := asFailure(StagePostRender, err)
			failure.Index = i
			if lead, cause, quotesConfig := strings.Cut(failure.Message, " `: "); quotesConfig && strings.HasPrefix(lead, "trouble configuring") {
				failure.Message = cause
			}
			return nil, failure
		}
		documents = patched
		// A patch may be meant for the other stream.
		if in.Release.PostRenderStrategy != helmv2.PostRenderStrategySeparate {
			for _, patch := range idle {
				in.result.IdlePatches = append(in.result.IdlePatches, PatchIndex{Renderer: i, Patch: patch})
			}
		}
	}
	return documents, nil
}

// refuseRepeats applies kustomize's test of identity without its quadratic search.
func (in *install) refuseRepeats(documents []document) *Failure {
	first := map[string]document{}
	for _, doc := range documents {
		id := doc.CurId()
		key := strings.Join([]string{id.Group, id.Version, id.Kind, id.EffectiveNamespace(), id.Name}, "/")
		earlier, repeated := first[key]
		if !repeated {
			first[key] = doc
			continue
		}
		message := fmt.Sprintf("%s %s is rendered twice, first by %s, which Flux's post-renderer refuses",
			id.Kind, id.Name, in.place(earlier.template, "").Template)
		if (doc.GetAnnotations()[release.HookAnnotation] == "") != (earlier.GetAnnotations()[release.HookAnnotation] == "") {
			message += " (one is a hook, so postRenderStrategy: separate allows it)"
		}
		return in.documentFailure(doc, failf(StageManifest, "%s", message))
	}
	return nil
}

// kustomize applies one post-renderer, and returns the indexes of the patches that selected nothing.
func kustomize(documents []document, renderer *helmv2.Kustomize) (patched []document, idle []int, err error) {
	var stream bytes.Buffer
	for i, doc := range documents {
		if err := doc.PipeE(kyaml.SetAnnotation(originAnnotation, strconv.Itoa(i))); err != nil {
			return nil, nil, err
		}
		text, err := doc.RNode.String()
		if err != nil {
			return nil, nil, err
		}
		stream.WriteString("---\n" + text)
	}
	// Flux's patches and images have the JSON form of kustomize's own.
	config, err := json.Marshal(struct {
		*helmv2.Kustomize
		Resources []string `json:"resources"`
	}{renderer, []string{"rendered.yaml"}})
	if err != nil {
		return nil, nil, err
	}
	var parsed types.Kustomization
	if err := json.Unmarshal(config, &parsed); err != nil {
		return nil, nil, err
	}
	built, err := buildInMemory(config, stream.Bytes())
	if err != nil {
		return nil, nil, err
	}

	for i, patch := range parsed.Patches {
		if patch.Target != nil && !isForAnyChart(*patch.Target) && !selects(*patch.Target, built, documents) {
			idle = append(idle, i)
		}
	}
	for _, output := range built.Resources() {
		doc := originOf(output, documents)
		doc.Resource, doc.text = output, ""
		if err := doc.PipeE(kyaml.ClearAnnotation(originAnnotation)); err != nil {
			return nil, nil, err
		}
		if err := kyaml.ClearEmptyAnnotations(&doc.RNode); err != nil {
			return nil, nil, err
		}
		patched = append(patched, doc)
	}
	return patched, idle, nil
}

func buildInMemory(config, resources []byte) (resmap.ResMap, error) {
	files := filesys.MakeFsInMemory()
	if err := files.WriteFile("kustomization.yaml", config); err != nil {
		return nil, err
	}
	if err := files.WriteFile("rendered.yaml", resources); err != nil {
		return nil, err
	}
	options := &krusty.Options{LoadRestrictions: types.LoadRestrictionsNone, PluginConfig: types.DisabledPluginConfig()}
	return krusty.MakeKustomizer(options).Run(files, ".")
}

// selects looks both after and before the patches, since one may label, rename or delete what another selects.
func selects(target types.Selector, after resmap.ResMap, before []document) bool {
	matches := func(objects resmap.ResMap) bool {
		selected, err := objects.Select(target)
		return err != nil || len(selected) > 0
	}
	return matches(after) || slices.ContainsFunc(before, func(doc document) bool {
		single := resmap.New()
		return single.Append(doc.Resource) != nil || matches(single)
	})
}

// originOf falls back on the name for an object whose annotations a patch replaced.
func originOf(output *resource.Resource, documents []document) document {
	if i, err := strconv.Atoi(output.GetAnnotations()[originAnnotation]); err == nil && i >= 0 && i < len(documents) {
		return documents[i]
	}
	for _, doc := range documents {
		if doc.GetKind() == output.GetKind() && doc.GetName() == output.GetName() {
			return doc
		}
	}
	return document{}
}

// isForAnyChart recognises a patch that a component gives to every release: it lists kinds, and names no object.
func isForAnyChart(target types.Selector) bool {
	return target.Name == "" && strings.Contains(target.Kind, "|")
}
