package resolve

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"github.com/fluxcd/pkg/apis/meta"
	"github.com/fluxcd/pkg/chartutil"
	"github.com/go-logr/logr"
	"helm.sh/helm/v4/pkg/chart/common"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/base/redact"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

const unknownValue = fleet.PlaceholderPrefix + "value"

// mergedValues are a release's values, as far as the repo shows them. They are shared and never modified.
type mergedValues struct {
	merged, inline map[string]any
	// documents holds what each valuesFrom entry adds.
	documents []map[string]any
	// incomplete means that values of unknown shape are missing. One that a targetPath places is a placeholder instead.
	incomplete, hasStandIns bool
	gaps                    []valuesGap
	faults                  []valuesFault
	// failed means that a fault stops helm-controller before it renders.
	failed bool
	// fromSecrets is every text that came from a Secret. secrets are those to mask wherever they appear.
	fromSecrets, secrets []string
	// credentials are the values whose key says that they are secret, wherever they came from.
	credentials func() []string
}

// valuesGap is a valuesFrom entry whose object, or whose key, was not found.
type valuesGap struct {
	index     int
	hasObject bool
}

type valuesFault struct {
	rule         string
	severity     finding.Severity
	message, fix string
	path         []any
}

func valuesKey(applier *fleet.Applier, reference meta.ValuesReference) fleet.Key {
	return fleet.Key{GroupKind: schema.GroupKind{Kind: reference.Kind}, Namespace: applier.Namespace(), Name: reference.Name}
}

// valuesObjects returns the object of each valuesFrom entry, or nil where it is not known so far.
func (c *run) valuesObjects(applier *fleet.Applier) (objects []*fleet.Object) {
	for _, reference := range applier.Release.Spec.ValuesFrom {
		objects = append(objects, c.cluster.Find(applier.Home(), valuesKey(applier, reference)))
	}
	return objects
}

func (r *Resolver) mergeValues(applier *fleet.Applier, objects []*fleet.Object) *mergedValues {
	// SOPS stand-ins for booleans and numbers look like real ones.
	doubtful := applier.Object.Uncertain != "" || applier.Object.Encrypted
	key := applier.Object.Digest
	for _, object := range objects {
		if key += "/"; object != nil {
			key += object.Digest
			doubtful = doubtful || object.Uncertain != ""
		}
	}
	if doubtful {
		key += "?"
	}
	return r.charts.values.Get(key, func() *mergedValues {
		values := &mergedValues{incomplete: doubtful}
		values.credentials = sync.OnceValue(func() []string { return redact.Credentials(values.merged) })
		values.merge(applier.Release, objects)
		return values
	})
}

// inlineValues returns a fresh copy, because Flux's merge writes into it.
func inlineValues(release *helmv2.HelmRelease) (values map[string]any, isMapping bool) {
	if release.Spec.Values == nil {
		return nil, true
	}
	err := json.Unmarshal(release.Spec.Values.Raw, &values)
	return values, err == nil
}

func (v *mergedValues) merge(release *helmv2.HelmRelease, objects []*fleet.Object) {
	var isMapping bool
	v.inline, isMapping = inlineValues(release)
	v.merged, v.incomplete = v.inline, v.incomplete || !isMapping
	if len(objects) == 0 {
		return
	}
	v.documents = make([]map[string]any, len(objects))
	texts := valuesTexts{byName: map[string]string{}}
	var usable []meta.ValuesReference
	for i, reference := range release.Spec.ValuesFrom {
		if text, ok := v.read(i, reference, objects[i]); ok {
			reference.Kind, reference.Name, reference.ValuesKey = fleet.KindConfigMap.Kind, strconv.Itoa(i), ""
			usable, texts.byName[reference.Name] = append(usable, reference), text
		}
	}
	inline, _ := inlineValues(release)
	merged, err := texts.merge(inline, usable)
	if conflict, ok := errors.AsType[*chartutil.ErrValuesReference](err); ok {
		index, _ := strconv.Atoi(conflict.Name.Name)
		v.fail(ruleid.ValuesTargetPath, "targetPath leads through a value that is not a mapping", "Correct the path, or the value that is in its way.", index, "targetPath")
		return
	}
	v.merged = merged
	if withoutInline, err := texts.merge(nil, usable); err == nil {
		for i, reference := range release.Spec.ValuesFrom {
			if _, used := texts.byName[strconv.Itoa(i)]; used && reference.TargetPath != "" {
				v.checkOverlap(i, reference, withoutInline)
			}
		}
	}
}

// read returns the text that one entry contributes, if it contributes any.
func (v *mergedValues) read(index int, reference meta.ValuesReference, object *fleet.Object) (text string, ok bool) {
	if object != nil {
		text, ok = dataOf(object)[reference.GetValuesKey()]
	}
	if !ok {
		v.gaps = append(v.gaps, valuesGap{index: index, hasObject: object != nil})
		if reference.Optional {
			return "", false
		}
		text = unknownValue
	}
	v.hasStandIns = v.hasStandIns || reference.TargetPath != "" && fleet.HasPlaceholder(text)
	if reference.TargetPath != "" {
		if ok = v.checkTargetPath(index, reference, text); ok {
			v.noteSecrets(reference, map[string]any{reference.GetValuesKey(): text})
		}
		return text, ok
	}
	document, err := common.ReadValues([]byte(text))
	switch {
	case err != nil && fleet.HasPlaceholder(text) && !strings.Contains(strings.TrimSpace(text), "\n"):
		v.incomplete = true
	case err != nil:
		// The parser's own message may quote a Secret.
		v.fail(ruleid.ValuesInvalid, fmt.Sprintf("the key %s of %s %s is not a YAML mapping%s", reference.GetValuesKey(), reference.Kind, reference.Name, atLine(err)),
			"Correct it, or set targetPath if it is a single value.", index)
	default:
		v.documents[index] = document
		v.noteSecrets(reference, document)
	}
	return text, err == nil
}

var parserLine = regexp.MustCompile(`yaml: line (\d+):`)

func atLine(err error) string {
	if match := parserLine.FindStringSubmatch(err.Error()); match != nil {
		return " (see its line " + match[1] + ")"
	}
	return ""
}

func (v *mergedValues) fail(rule, message, fix string, field ...any) {
	v.failed = true
	v.faults = append(v.faults, valuesFault{rule: rule, message: message, fix: fix, path: slices.Concat([]any{"spec", "valuesFrom"}, field)})
}

func (v *mergedValues) noteSecrets(reference meta.ValuesReference, document map[string]any) {
	if reference.Kind != fleet.KindSecret.Kind {
		return
	}
	visitLeaves(document, nil, func(path []any, leaf any) {
		text := leafText(leaf)
		if text == "" {
			return
		}
		v.fromSecrets = append(v.fromSecrets, strings.TrimSpace(text))
		alone := map[string]any{"apiVersion": "v1", "kind": fleet.KindSecret.Kind, "stringData": map[string]any{fieldpath.String(path): text}}
		v.secrets = append(v.secrets, slices.DeleteFunc(redact.SecretValues(&unstructured.Unstructured{Object: alone}), redact.IsCommon)...)
	})
}

// valuesTexts is the one method of a client that Flux's merge calls. Every text is a ConfigMap's values.yaml.
type valuesTexts struct {
	client.Client
	byName map[string]string
}

func (t valuesTexts) Get(_ context.Context, key client.ObjectKey, into client.Object, _ ...client.GetOption) error {
	into.(*corev1.ConfigMap).Data = map[string]string{meta.ValuesReference{}.GetValuesKey(): t.byName[key.Name]}
	return nil
}

func (t valuesTexts) merge(inline map[string]any, references []meta.ValuesReference) (map[string]any, error) {
	return chartutil.ChartValuesFromReferences(context.Background(), logr.Discard(), t, "", inline, references...)
}

func (r *release) reportValuesFaults() {
	for _, fault := range r.values.faults {
		found := r.applier.Object.Finding(fault.message, fault.fix, fault.path...)
		found.Severity = fault.severity
		r.problem(fault.rule, found)
	}
}
