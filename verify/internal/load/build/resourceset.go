package build

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"text/template"

	ssautils "github.com/fluxcd/pkg/ssa/utils"
	sprig "github.com/go-task/slim-sprig/v3"
	"github.com/gosimple/slug"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kjson "k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"

	"github.com/fluxgate/fluxgate/verify/internal/base/worker"
	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// ResourceSet is what gives the objects of a Flux Operator ResourceSet.
type ResourceSet struct {
	// Inputs stay encoded, so that whole numbers reach the templates as such.
	Inputs []json.RawMessage
	// Steps has one entry for a set that has no steps.
	Steps []Templates
}

// Templates are those of a ResourceSet, or of one of its steps.
type Templates struct {
	Resources         []json.RawMessage `json:"resources"`
	ResourcesTemplate string            `json:"resourcesTemplate"`
}

// Template names one of a step's resources, or with -1 its resourcesTemplate.
type Template struct{ Step, Index int }

// Expansion is what a ResourceSet gave.
type Expansion struct {
	Objects []json.RawMessage
	// Templates holds the origin of each object.
	Templates []Template
	Error     string
	// FailedTemplate is the one that Error is about.
	FailedTemplate Template
}

// ExpandTask expands a ResourceSet in a worker.
var ExpandTask = worker.Task[ResourceSet, Expansion]{Name: "expansion", Run: expand}

type expander struct {
	Expansion
	inputs []map[string]any
	// stepOf holds the step that has each object.
	stepOf map[fleet.Key]int
}

func expand(set ResourceSet) Expansion {
	e := &expander{inputs: make([]map[string]any, max(1, len(set.Inputs))), stepOf: map[fleet.Key]int{}}
	for i, input := range set.Inputs {
		if err := kjson.Unmarshal(input, &e.inputs[i]); err != nil {
			return Expansion{Error: err.Error()}
		}
	}
	for step, templates := range set.Steps {
		for index, resource := range templates.Resources {
			text, err := yaml.JSONToYAML(resource)
			if err == nil {
				err = e.add(Template{step, index}, string(text))
			}
			if err != nil {
				return Expansion{Error: err.Error(), FailedTemplate: Template{step, index}}
			}
		}
		if err := e.add(Template{step, -1}, templates.ResourcesTemplate); err != nil {
			return Expansion{Error: err.Error(), FailedTemplate: Template{step, -1}}
		}
	}
	return e.Expansion
}

func (e *expander) add(origin Template, text string) error {
	var input map[string]any
	parsed, err := template.New("resources").Delims("<<", ">>").Option("missingkey=error").
		Funcs(setFunctions()).Funcs(template.FuncMap{"inputs": func() any { return input }}).Parse(text)
	if err != nil {
		return err
	}
	for _, input = range e.inputs {
		var rendered strings.Builder
		if err := parsed.Execute(&rendered, nil); err != nil {
			return err
		}
		if fault := yamlfile.CheckLimits([]byte(rendered.String())); fault != nil {
			return fault
		}
		objects, err := ssautils.ReadObjects(strings.NewReader(rendered.String()))
		if err != nil {
			return fmt.Errorf("the result is not a Kubernetes object: %w", err)
		}
		if len(objects) == 0 && origin.Index >= 0 {
			return errors.New("the result is not a Kubernetes object: it needs apiVersion, kind and metadata.name")
		}
		for _, object := range objects {
			// With no inputs, the operator does not look for this annotation on an entry of resources.
			if object.GetAnnotations()[fleet.KindResourceSet.Group+"/reconcile"] == "disabled" && (input != nil || origin.Index < 0) {
				continue
			}
			if err := e.keep(origin, object); err != nil {
				return err
			}
		}
	}
	return nil
}

// keep takes the first copy of each object.
func (e *expander) keep(origin Template, object *unstructured.Unstructured) error {
	key := fleet.KeyOf(object)
	switch step, seen := e.stepOf[key]; {
	case seen && step != origin.Step:
		return fmt.Errorf("%s is in an earlier step too", key)
	case seen:
		return nil
	case len(e.Objects) == MaxObjects:
		return errTooManyObjects
	}
	encoded, err := object.MarshalJSON()
	e.stepOf[key], e.Objects, e.Templates = origin.Step, append(e.Objects, encoded), append(e.Templates, origin)
	return err
}

// setFunctions are the operator's: it has slim-sprig, and not all of Helm's sprig.
var setFunctions = sync.OnceValue(func() template.FuncMap {
	slug.MaxLength, slug.EnableSmartTruncate = 63, true
	toYAML := func(value any) (string, error) {
		encoded, err := yaml.Marshal(value)
		return string(encoded), err
	}
	functions := sprig.HermeticTxtFuncMap()
	functions["slugify"], functions["toYaml"], functions["mustToYaml"] = slug.Make, toYAML, toYAML
	return functions
})
