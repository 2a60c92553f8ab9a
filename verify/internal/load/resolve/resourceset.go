package resolve

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	ssautils "github.com/fluxcd/pkg/ssa/utils"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/base/worker"
	"github.com/fluxgate/fluxgate/verify/internal/load/build"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

// resourceSet is the spec of a ResourceSet. The model reads its dependsOn.
type resourceSet struct {
	build.Templates
	Steps      []build.Templates `json:"steps"`
	Inputs     []input           `json:"inputs"`
	InputsFrom []struct {
		Name     string                `json:"name"`
		Selector *metav1.LabelSelector `json:"selector"`
	} `json:"inputsFrom"`
	InputStrategy struct {
		Name                  string `json:"name"`
		IncludeEmptyProviders bool   `json:"includeEmptyProviders"`
	} `json:"inputStrategy"`
	CommonMetadata     *kustomizev1.CommonMetadata `json:"commonMetadata"`
	ServiceAccountName string                      `json:"serviceAccountName"`
	Wait               bool                        `json:"wait"`
}

// decodeResourceSet also gives the Kustomization that would do the same with the set's objects.
func decodeResourceSet(object *unstructured.Unstructured, result *decodedApplier) {
	set := &decodeLeniently[struct {
		Spec resourceSet `json:"spec"`
	}](object.Object, result).Spec
	annotation := func(name string) string { return object.GetAnnotations()[fleet.KindResourceSet.Group+"/"+name] }
	timeout, err := time.ParseDuration(annotation("reconcileTimeout"))
	if err != nil {
		timeout = 5 * time.Minute
	}
	result.set, result.kustomization = set, &kustomizev1.Kustomization{Spec: kustomizev1.KustomizationSpec{
		Prune: true, Wait: set.Wait, CommonMetadata: set.CommonMetadata, ServiceAccountName: set.ServiceAccountName,
		Force: strings.EqualFold(annotation("force"), "enabled"), Suspend: strings.EqualFold(annotation("reconcile"), "disabled"),
		Timeout: &metav1.Duration{Duration: timeout},
	}}
}

// setRun is one ResourceSet on its way into the cluster.
type setRun struct {
	*run
	applier *fleet.Applier
	spec    *resourceSet
	// patient means that it may still wait for what other builds bring.
	patient bool
	// postponed means that it has been put back to wait for an object that it copies.
	postponed bool
	providers []*fleet.Object
	// missing holds the entries of inputsFrom that name or select nothing, and dynamic the providers with unknown inputs.
	missing []int
	dynamic []string
	// expanded is the number of inputs that its objects were made from.
	expanded int
	// guessed means that a placeholder stands for the newest tag.
	guessed bool
}

// expansion is shared by the sets that ask for the same. Its err is a worker.Failure, or a failure to run at all.
type expansion struct {
	build.Expansion
	err error
}

// prepareResourceSet follows the contract of prepare.
func (c *run) prepareResourceSet(applier *fleet.Applier, policy waitPolicy) job {
	s := c.sets[applier]
	s.patient = policy == waitForAll
	s.providers, s.missing = c.providersOf(applier, s.spec)
	for i, from := range s.spec.InputsFrom {
		if from.Name == "" && s.patient || slices.Contains(s.missing, i) && policy < waitForNothing {
			return nil
		}
	}
	if s.patient && (s.postponed || slices.ContainsFunc(s.providers, selectsArtifacts)) {
		return nil
	}
	request := build.ResourceSet{Steps: s.spec.Steps}
	if len(request.Steps) == 0 {
		request.Steps = []build.Templates{s.spec.Templates}
	} else if len(s.spec.Resources) > 0 || s.spec.ResourcesTemplate != "" {
		return s.broken("steps cannot stand beside resources or resourcesTemplate", "Move those into a step.", "spec", "steps")
	}
	inputs, err := s.inputs()
	if err != nil {
		return s.broken(err.Error(), "Split the ResourceSet.", "spec", "inputStrategy")
	}
	if len(inputs) == 0 && len(s.spec.InputsFrom) > 0 {
		return immediately(func() { s.commit(expansion{}) })
	}
	request.Inputs, s.expanded = encodeInputs(inputs), len(inputs)
	return func() func() {
		key, _ := json.Marshal(request)
		result := c.expansions.Get(digestOf(key), func() (result expansion) {
			result.Expansion, result.err = build.ExpandTask.Call(c.ctx, c.Pool, request)
			return result
		})
		return func() { s.commit(result) }
	}
}

// inputs returns those that Git shows.
func (s *setRun) inputs() ([]input, error) {
	all := []provided{{s.applier.Object, s.spec.Inputs}}
	s.dynamic = nil
	for _, provider := range s.providers {
		var inputs []input
		if selectsArtifacts(provider) {
			inputs = s.artifactInputs(provider)
		} else if exported, isStatic := exportedBy(provider); exported != nil {
			inputs, s.guessed = []input{exported}, s.guessed || !isStatic
		}
		if all = append(all, provided{provider, inputs}); len(inputs) == 0 {
			s.dynamic = append(s.dynamic, provider.GetName())
		}
	}
	switch {
	case s.spec.InputStrategy.Name != "Permute":
		return flatten(all), nil
	case len(s.dynamic)+len(s.missing) > 0:
		return nil, nil
	}
	return permute(all, s.spec.InputStrategy.IncludeEmptyProviders)
}

func (s *setRun) broken(message, fix string, path ...any) job {
	return immediately(func() {
		s.applier.State = fleet.Broken
		s.report(ruleid.BuildFailed, s.applier.Object.Finding(message, fix, path...))
	})
}

func (s *setRun) commit(result expansion) {
	if failure, overLimit := errors.AsType[*worker.Failure](result.err); overLimit {
		s.applier.State = fleet.Broken
		s.reads.Spoil()
		s.report(ruleid.LimitExceeded, s.applier.Object.Finding(failure.Reason, "Simplify the templates."))
		return
	}
	if s.err = cmp.Or(s.err, result.err); result.Error != "" {
		s.reportTemplate(result.Expansion)
		return
	}
	contents := make([]*manifest, len(result.Objects))
	for i, encoded := range result.Objects {
		contents[i] = s.intern(encoded)
		if original, copies := s.originalOf(contents[i]); copies && original == nil && s.patient {
			s.postponed = true
			s.schedule(s.applier)
			return
		}
	}
	for i, content := range contents {
		if common := s.spec.CommonMetadata; common != nil && !content.badLabel {
			content = s.edit(content, func(object *unstructured.Unstructured) {
				ssautils.SetCommonMetadata([]*unstructured.Unstructured{object}, common.Labels, common.Annotations)
			})
		}
		object := &fleet.Object{Source: templated{owner: s.applier.Object, template: s.pathOf(result.Templates[i]), content: content}}
		if len(s.spec.Steps) > 0 {
			object.Step = result.Templates[i].Step + 1
		}
		s.add(s.applier, s.copyData(content, object), object)
	}
	s.traceInputs()
	s.reportInputs()
}

func (s *setRun) reportTemplate(result build.Expansion) {
	fix := "Correct the template, or add the input."
	switch {
	case strings.Contains(result.Error, "not defined"):
		fix = "Use another function: Flux Operator has those of slim-sprig, and slugify and toYaml."
	case fleet.HasPlaceholder(fmt.Sprint(s.applier.Object.Object["spec"])) && !strings.Contains(result.Error, "no entry for key"),
		s.guessed && !strings.Contains(result.Error, "no entry for key"):
		s.unavailable(s.applier, unchecked.ResourceSetDynamic, "its templates fail with the placeholder for a value that is not in Git", giveVariable)()()
		return
	}
	s.broken("the template fails: "+result.Error, fix, s.pathOf(result.FailedTemplate)...)()()
}

// reportInputs says what may bring more objects than were seen.
func (s *setRun) reportInputs() {
	leaveOpen := func(reason, fix string) { s.unavailable(s.applier, unchecked.ResourceSetDynamic, reason, fix)()() }
	if len(s.dynamic) > 0 {
		leaveOpen("what it makes for the input providers "+text.Abridged(s.dynamic, 3)+" is known only at run time", "Add a Static provider with like values to have the templates checked.")
	}
	if s.guessed {
		s.cluster.AddUnchecked(unchecked.ResourceSetDynamic, s.applier.ID(), "it is checked with a placeholder for the newest tag", "Do nothing: the tag is known only at run time.")
	}
	var names []string
	for _, provider := range s.cluster.OfKind(fleet.KindInputProvider) {
		if len(s.missing) > 0 && provider.GetNamespace() == s.applier.Namespace() && !slices.Contains(s.providers, provider) {
			names = append(names, provider.GetName())
		}
	}
	for _, i := range s.missing {
		if name := s.spec.InputsFrom[i].Name; text.Misspelt(name, names) == "" || s.cluster.Standalone {
			leaveOpen("an entry of its inputsFrom finds no input provider in the repo", "Add the ResourceSetInputProvider, in the set's own namespace.")
		} else {
			s.applier.State = fleet.Broken
			s.report(ruleid.SourceMissing, s.applier.Object.Finding("the input provider "+name+" is not in the repo, so the set stalls",
				"Write `name: "+text.Misspelt(name, names)+"`.", "spec", "inputsFrom", i, "name"))
		}
	}
}

// concludeSets looks for a provider or an artifact that joined the cluster only after the set that selects it.
func (c *run) concludeSets() {
	for _, applier := range c.cluster.Appliers {
		if s := c.sets[applier]; s != nil && applier.State == fleet.Resolved {
			seen := len(s.providers)
			s.providers, _ = c.providersOf(applier, s.spec)
			if inputs, _ := s.inputs(); len(s.providers) > seen || len(inputs) > s.expanded {
				c.unavailable(applier, unchecked.ResourceSetDynamic, "it selects an input provider or an artifact that is built only after it",
					"Apply the two together.")()()
			}
		}
	}
}

func (s *setRun) pathOf(template build.Template) []any {
	path := []any{"spec"}
	if len(s.spec.Steps) > 0 {
		path = append(path, "steps", template.Step)
	}
	if template.Index < 0 {
		return append(path, "resourcesTemplate")
	}
	return append(path, "resources", template.Index)
}
