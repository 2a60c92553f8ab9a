package audit

import (
	"context"
	"errors"
	"strings"

	"github.com/fluxcd/pkg/apis/kustomize"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/base/memo"
	"github.com/fluxgate/fluxgate/verify/internal/gates/gate"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/crdfile"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fluxcrds"
)

// Cache audits each distinct gate once, however many releases and clusters carry it.
// Its zero value is ready, and it is safe for concurrent use.
type Cache struct {
	gates   memo.Map[kustomize.CustomHealthCheck, compiled[*gate.Gate]]
	ready   memo.Map[string, compiled[*gate.Expression]]
	reports memo.Map[Request, Report]
	crds    memo.Map[string, *apiextensionsv1.CustomResourceDefinition]
}

type compiled[T any] struct {
	value T
	fault *gate.InvalidError
}

func remember[T any](value T, err error) compiled[T] {
	fault, _ := errors.AsType[*gate.InvalidError](err)
	return compiled[T]{value, fault}
}

// Compile is gate.Compile.
func (c *Cache) Compile(check kustomize.CustomHealthCheck) (*gate.Gate, *gate.InvalidError) {
	result := c.gates.Get(check, func() compiled[*gate.Gate] { return remember(gate.Compile(check)) })
	return result.value, result.fault
}

// CompileReady is gate.CompileReady.
func (c *Cache) CompileReady(text string) (*gate.Expression, *gate.InvalidError) {
	result := c.ready.Get(text, func() compiled[*gate.Expression] { return remember(gate.CompileReady(text)) })
	return result.value, result.fault
}

// CRD decodes the content that a digest identifies. It returns nil for an invalid one, which the dry run reports.
func (c *Cache) CRD(digest string, content map[string]any) *apiextensionsv1.CustomResourceDefinition {
	return c.crds.Get(digest, func() *apiextensionsv1.CustomResourceDefinition {
		if crd, err := crdfile.FromObject(content); err == nil {
			return crd
		}
		return nil
	})
}

// FluxCRD returns the CRD of one of Flux's own kinds, or nil.
func (c *Cache) FluxCRD(kind string) *apiextensionsv1.CustomResourceDefinition {
	return c.crds.Get(kind, func() *apiextensionsv1.CustomResourceDefinition { return append(fluxcrds.CRDs(kind), nil)[0] })
}

// Request is a gate that compiles, with all that its audit depends on.
type Request struct {
	Check kustomize.CustomHealthCheck
	// Entry is the catalogue's for the kind, or nil. Own means that the gate claims to be the entry's.
	Entry *catalogue.Entry
	Own   bool
	CRD   *apiextensionsv1.CustomResourceDefinition
	// Keys and Varying are Kind's, joined by spaces.
	Keys, Varying string
}

// Audit proves a gate that has fixtures of its own, and examines any other.
func (c *Cache) Audit(request Request) Report {
	return c.reports.Get(request, func() Report {
		// Every evaluation is bounded by gate.MaxCost, and its result outlives the caller.
		ctx := context.Background()
		g, _ := c.Compile(request.Check)
		kind := request.kind()
		if !request.Own || len(kind.Samples) == 0 {
			return New(kind).Examine(ctx, g)
		}
		report := Report{Fixtures: len(kind.Samples)}
		withoutCRD := kind
		withoutCRD.Schema = nil
		if report.Issues, _ = New(withoutCRD).Prove(ctx, g); len(report.Issues) > 0 {
			return report
		}
		// The operator in this cluster may be older than the contract.
		for _, issue := range New(kind).Static(g) {
			if issue.Severity == finding.Error {
				report.Issues = append(report.Issues, issue)
			}
		}
		return report
	})
}

func (r Request) kind() Kind {
	kind := Kind{Schema: SchemaOf(r.CRD, schema.FromAPIVersionAndKind(r.Check.APIVersion, r.Check.Kind).Version), Keys: strings.Fields(r.Keys)}
	kind.Varying = strings.Fields(r.Varying)
	// Another version of the API may have another status altogether.
	if r.Entry == nil || !r.Own && r.Entry.Contract.Resource.APIVersion != r.Check.APIVersion {
		return kind
	}
	kind.Contract, kind.Gated = &r.Entry.Contract, r.Entry.Check != nil && !r.Entry.Exempts()
	if kind.Gated && !r.Entry.Local {
		kind.Component = strings.TrimPrefix(r.Entry.Dir, "components/")
	}
	// The proof of the entry reports fixtures that cannot be read.
	if fixtures, _ := r.Entry.Fixtures(); fixtures != nil {
		kind.Samples = fixtures.Samples
	}
	return kind
}
