package build

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"text/template"

	"github.com/Masterminds/sprig/v3"
	ssautils "github.com/fluxcd/pkg/ssa/utils"
	"sigs.k8s.io/yaml"

	"github.com/fluxgate/fluxgate/verify/internal/base/worker"
)

// ResourceSet is the part of a Flux Operator ResourceSet's spec that gives its objects.
type ResourceSet struct {
	Inputs            []map[string]any  `json:"inputs"`
	Resources         []json.RawMessage `json:"resources"`
	ResourcesTemplate string            `json:"resourcesTemplate"`
}

// Expansion is what a ResourceSet gave.
type Expansion struct {
	Objects []json.RawMessage
	// Templates holds, for each object, its index in spec.resources, or -1 for spec.resourcesTemplate.
	Templates []int
	Error     string
	// FailedTemplate is the index of the template that Error is about.
	FailedTemplate int
}

// ExpandTask expands a ResourceSet in a worker.
var ExpandTask = worker.Task[ResourceSet, Expansion]{Name: "expansion", Run: expand}

func expand(set ResourceSet) Expansion {
	var expansion Expansion
	inputs := set.Inputs
	if len(inputs) == 0 {
		inputs = []map[string]any{{}}
	}
	seen := map[string]bool{}
	add := func(index int, text string) error {
		for _, input := range inputs {
			rendered, err := renderTemplate(text, input)
			if err != nil {
				return err
			}
			objects, err := ssautils.ReadObjects(strings.NewReader(rendered))
			if err != nil {
				return fmt.Errorf("the result is not a Kubernetes object: %w", err)
			}
			for _, object := range objects {
				id := object.GetAPIVersion() + "/" + ssautils.FmtUnstructured(object)
				if seen[id] || object.GetAnnotations()["fluxcd.controlplane.io/reconcile"] == "disabled" {
					continue
				}
				seen[id] = true
				encoded, err := object.MarshalJSON()
				if err != nil {
					return err
				}
				expansion.Objects = append(expansion.Objects, encoded)
				expansion.Templates = append(expansion.Templates, index)
			}
		}
		return nil
	}
	for index, resource := range set.Resources {
		text, err := yaml.JSONToYAML(resource)
		if err == nil {
			err = add(index, string(text))
		}
		if err != nil {
			return Expansion{Error: err.Error(), FailedTemplate: index}
		}
	}
	if err := add(-1, set.ResourcesTemplate); err != nil {
		return Expansion{Error: err.Error(), FailedTemplate: -1}
	}
	return expansion
}

var notInSlug = regexp.MustCompile(`[^a-z0-9]+`)

func renderTemplate(text string, input map[string]any) (string, error) {
	toYAML := func(value any) (string, error) {
		encoded, err := yaml.Marshal(value)
		return string(encoded), err
	}
	parsed, err := template.New("resources").Delims("<<", ">>").Option("missingkey=error").
		Funcs(sprig.HermeticTxtFuncMap()).
		Funcs(template.FuncMap{
			"inputs":     func() map[string]any { return input },
			"toYaml":     toYAML,
			"mustToYaml": toYAML,
			"slugify": func(text string) string {
				slug := strings.Trim(notInSlug.ReplaceAllString(strings.ToLower(text), "-"), "-")
				return strings.TrimRight(slug[:min(len(slug), 63)], "-")
			},
		}).Parse(text)
	if err != nil {
		return "", err
	}
	var rendered strings.Builder
	err = parsed.Execute(&rendered, nil)
	return rendered.String(), err
}
