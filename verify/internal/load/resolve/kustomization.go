package resolve

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"sync"

	ssautils "github.com/fluxcd/pkg/ssa/utils"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxgate/fluxgate/verify/internal/load/build"
	"github.com/fluxgate/fluxgate/verify/internal/load/trace"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

// built is one distinct build, shared by every Kustomization that asks for the same.
type built struct {
	build.Result
	objects []*manifest
	// pulled are the remote bases that it read.
	pulled []string
	// err is a worker.Failure, or a failure to run at all.
	err    error
	trace  func() *trace.Trace
	faults func() []trace.Fault
}

func (c *run) request(applier *fleet.Applier, from *artifact) build.Request {
	spec := &applier.Kustomization.Spec
	request := build.Request{Tree: from.tree, Path: from.tree.Rel(from.tree.Join(spec.Path)), Spec: build.SpecOf(spec)}
	request.ReplacesImages = len(spec.Images) > 0 && !c.cluster.FluxAtLeast(fleet.SinceImagesMerge)
	if applier.Parent == nil {
		request.Path, request.Wrap = c.entry.Path, c.entry.Wrap
	}
	return request
}

// build may be called from a job.
func (c *run) build(request build.Request) *built {
	key, _ := json.Marshal(request)
	result := c.builds.Get(string(key), func() *built { return c.runBuild(c.ctx, request) })
	if pulled := c.pulledRemotes(result.Remotes); len(pulled) > 0 {
		for reference, remote := range request.Remotes {
			pulled[reference] = remote
		}
		request.Remotes = pulled
		return c.build(request)
	}
	return result
}

func (r *Resolver) runBuild(ctx context.Context, request build.Request) *built {
	b := &built{pulled: sortedKeys(request.Remotes)}
	b.Result, b.err = build.Task.Call(ctx, r.Pool, request)
	for _, encoded := range b.Objects {
		if object := r.intern(encoded); !ssautils.IsKustomization(object.Unstructured) {
			b.objects = append(b.objects, object)
		}
	}
	b.Objects = nil
	b.trace = sync.OnceValue(func() *trace.Trace { return trace.New(r.files, request) })
	b.faults = sync.OnceValue(func() []trace.Fault {
		if b.Error != "" {
			return b.trace().Diagnose(b.Error)
		}
		objects := make([]*unstructured.Unstructured, len(b.objects))
		for i, object := range b.objects {
			objects[i] = object.Unstructured
		}
		return b.trace().SilentFaults(objects, len(b.Remotes) > 0)
	})
	return b
}

func (c *run) prepareKustomization(applier *fleet.Applier, policy waitPolicy) job {
	ref := sourceOf(applier)
	found := c.findSource(ref)
	switch {
	case found.undeclared && policy < waitForNothing:
		return nil
	case found.problem != nil:
		return immediately(func() {
			applier.State = fleet.Broken
			c.report(ruleid.PathMissing, *found.problem)
		})
	case found.undeclared && c.reportMisnamedSource(applier, ref, "spec", "sourceRef"):
		return immediately(func() { applier.State = fleet.Broken })
	case found.artifact == nil:
		return c.unavailable(applier, found.id, found.reason, found.fix)
	case fleet.HasPlaceholder(applier.Kustomization.Spec.Path + strings.Join(applier.Kustomization.Spec.Components, "")):
		return c.unavailable(applier, unchecked.VariableNotInGit, "its path holds a variable that is not in Git", "Give the variable with --var NAME=VALUE.")
	}
	vars, complete := c.variablesFor(applier, func(key fleet.Key) *fleet.Object { return c.cluster.Find(applier.Home(), key) })
	if !complete && policy == waitForAll {
		return nil
	}
	return c.kustomizationJob(applier, found.artifact, vars)
}

func (c *run) kustomizationJob(applier *fleet.Applier, from *artifact, vars variables) job {
	request := c.request(applier, from)
	return func() func() {
		output := &output{run: c, applier: applier, from: from, built: c.build(request), vars: vars}
		for _, object := range output.built.objects {
			output.items = append(output.items, output.finish(object))
		}
		return output.commit
	}
}

// output is one Kustomization's use of a build.
type output struct {
	*run
	applier *fleet.Applier
	from    *artifact
	built   *built
	vars    variables
	items   []item
	// needed are the variables that its objects use and that got a placeholder.
	needed []string
}

// item is an object on its way from the build to the cluster.
type item struct {
	asBuilt, final *manifest
	encrypted      bool
	substitution   substitution
}

// finish does what the controller does between the build and the apply.
func (o *output) finish(object *manifest) item {
	result := item{asBuilt: object, final: o.decrypt(object)}
	result.encrypted = result.final != object
	if result.substitution = o.substitute(result.final, o.vars); result.substitution.result != nil {
		result.final = result.substitution.result
	}
	if common := o.applier.Kustomization.Spec.CommonMetadata; common != nil && !result.final.badLabel {
		result.final = o.edit(result.final, func(object *unstructured.Unstructured) {
			ssautils.SetCommonMetadata([]*unstructured.Unstructured{object}, common.Labels, common.Annotations)
		})
	}
	return result
}

func (o *output) commit() {
	o.reads.Include(o.from.durable(o.built.Reads))
	if o.built.Error != "" && o.lacksSubmodule(o.applier, o.from, o.built.Reads) || o.refusesRemotes() || o.reportFailure() {
		return
	}
	for _, item := range o.items {
		object := &fleet.Object{Source: &locator{output: o, object: item.asBuilt}, Encrypted: item.encrypted}
		if len(o.built.Remotes) > 0 {
			object.Uncertain = "part of its build is a remote base"
		}
		object.Rejected = slices.ContainsFunc(item.substitution.faults, func(fault variableFault) bool { return fault.rejects })
		o.add(o.applier, item.final, object)
		o.reportSubstitution(object, item.substitution)
		o.needed = append(o.needed, item.substitution.guessed...)
		if !o.vars.active && len(item.final.variables) > 0 {
			o.unsubstituted = append(o.unsubstituted, object)
		}
		if item.encrypted {
			object.CipherDigest = item.asBuilt.digest
			o.encrypted = append(o.encrypted, encryptedObject{object, item.asBuilt})
		}
	}
	o.lacksSubmodule(o.applier, o.from, o.built.Reads)
	o.traceVariables()
	o.items = nil
	for name := range o.vars.values {
		o.defined[name] = true
	}
	o.reportVariableSources()
	o.reportOwnVariables()
	o.outputs = append(o.outputs, o)
	o.reportFileForms()
	if len(o.built.Remotes) > 0 {
		o.skipRemotes()
	}
}
