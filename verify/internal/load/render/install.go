package render

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"helm.sh/helm/v4/pkg/chart/common"
	"helm.sh/helm/v4/pkg/chart/common/util"
	chart "helm.sh/helm/v4/pkg/chart/v2"
	chartutil "helm.sh/helm/v4/pkg/chart/v2/util"
	"helm.sh/helm/v4/pkg/engine"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// install takes one request through the steps of Helm's install or upgrade action. The action itself cannot be told
// what the cluster serves without a cluster, and renders only once.
type install struct {
	Request
	loaded  *loadedChart
	builtin *builtinAPIs
	yaml    *yamlFuncs
	result  *Result

	// chart has only the enabled subcharts. values are coalesced with its defaults.
	chart  *chart.Chart
	values map[string]any
	top    common.Values
	// templates and crds are keyed by Helm's name for a file, which starts with the chart's.
	templates map[string]*common.File
	crds      []object
}

func (in *install) prepare() *Failure {
	if err := chartutil.ValidateReleaseName(in.Release.Name); err != nil {
		return failf(StageName, "Helm refuses the release name %q: it must be lower-case letters, digits, dashes and dots", in.Release.Name)
	}
	in.chart = clone(in.loaded.chart)
	in.preserveValues()
	if err := chartutil.ProcessDependencies(in.chart, common.Values(in.Values)); err != nil {
		return asFailure(StageExecute, err)
	}
	options := common.ReleaseOptions{Name: in.Release.Name, Namespace: in.Release.Namespace, Revision: 1, IsInstall: true}
	top, err := util.ToRenderValuesWithSchemaValidation(in.chart, in.Values, options, nil, true)
	if err != nil {
		return asFailure(StageExecute, err)
	}
	in.top, in.values = top, top["Values"].(common.Values)
	in.templates = map[string]*common.File{}
	eachChart(in.chart, func(c *chart.Chart) {
		for _, file := range c.Templates {
			in.templates[path.Join(c.ChartFullPath(), file.Name)] = file
		}
	})
	if failure := in.readCRDs(); failure != nil {
		return failure
	}
	if !in.Release.SkipSchema {
		if failure := in.checkSchemas(); failure != nil {
			return failure
		}
	}
	if wanted := in.chart.Metadata.KubeVersion; wanted != "" && !chartutil.IsCompatibleRange(wanted, in.kubeVersion()) {
		failure := failf(StageKubeVersion, "the chart needs Kubernetes %s, not 1.%d", wanted, in.KubeMinor)
		failure.Place = in.loaded.placeOf(fileNamed(in.chart.Raw, "Chart.yaml"), "Chart.yaml", "kubeVersion:")
		return failure
	}
	return nil
}

func (in *install) run() {
	setting := in.environment()
	base := in.execute(setting)
	objects, failure := in.objectsOf(base)
	if failure != nil && base.usedStandIns {
		setting.distinct = true
		base = in.execute(setting)
		objects, failure = in.objectsOf(base)
	}
	in.result.AskedAPIs = slices.Sorted(slices.Values(slices.DeleteFunc(slices.Clone(base.asked), in.builtin.covers)))
	in.result.ListsAPIs = in.listsAPIs()
	in.result.Failure, in.result.LookedUp = failure, in.lookedUp(base)
	if failure == nil || failure.Stage != StageParse {
		in.probe(setting, base, objects)
	}
	if failure != nil {
		return
	}
	for _, made := range slices.Concat(in.crds, objects) {
		in.result.Objects = append(in.result.Objects, made.Object)
	}
	in.result.StoredSize = in.storedSize(objects)
	if in.Upgrade == nil {
		in.result.Retry = in.retry(setting, base, objects)
	}
	if in.result.Empty = in.emptiness(); in.result.Empty == nil {
		in.result.Unread = in.findUnread(setting, base)
	}
}

// renderEnv is the state of the cluster and of the unknown values that one execution sees.
type renderEnv struct {
	apis []string
	// found is the one lookup that finds something, namely answer.
	found  *lookup
	answer map[string]any
	// leaf is applied to every value.
	leaf func(any) any
	// functions replace those of the same name.
	functions map[string]any
	distinct  bool
	// without holds the values to leave out.
	without []Unread
	// upgrade is the action, and existing what lookup finds of the release. later makes random values differ from the install's.
	upgrade, later bool
	existing       []*unstructured.Unstructured
}

// execution is the text that the templates gave in one world, and what they asked of it.
type execution struct {
	files        map[string]string
	err          error
	asked        []string
	lookups      []lookup
	usedStandIns bool
}

func (in *install) execute(setting renderEnv) (run execution) {
	random := &fixedFuncs{distinct: setting.distinct, later: setting.later}
	functions := random.functions()
	functions["toYaml"], functions["fromYaml"] = in.yaml.toYAML, in.yaml.fromYAML
	functions["lookup"] = func(apiVersion, kind, namespace, name string) (map[string]any, error) {
		call := lookup{apiVersion, kind, namespace, name}
		if !slices.Contains(run.lookups, call) {
			run.lookups = append(run.lookups, call)
		}
		if setting.found != nil && *setting.found == call {
			return MapLeaves(setting.answer, unchanged), nil
		}
		return in.find(setting.existing, call), nil
	}
	if in.ValuesIncomplete {
		functions["required"] = func(_ string, value any) any {
			if value == nil || value == "" {
				return fleet.PlaceholderPrefix + "required"
			}
			return value
		}
	}
	maps.Copy(functions, setting.functions)
	served := in.capabilities(setting.apis)
	// Templates may change their values and .Release.
	top := common.Values(MapLeaves(in.top, unchanged))
	values := MapLeaves(in.values, setting.leaf)
	for _, unread := range setting.without {
		remove(values, unread.Path)
	}
	top["Values"], top["Capabilities"] = common.Values(values), served
	if setting.upgrade {
		asUpgrade(top)
	}

	run.files, run.err = engine.Engine{CustomTemplateFuncs: functions}.RenderWithContext(context.Background(), in.chart, top)
	maps.DeleteFunc(run.files, func(name, _ string) bool { return strings.HasSuffix(name, "NOTES.txt") })
	run.asked, run.usedStandIns = served.APIVersions.asked(), random.calls > 0 || random.readClock
	return run
}

// place returns the first line of a template that contains text.
func (in *install) place(template, text string) Place {
	_, within, _ := strings.Cut(template, "/")
	return in.loaded.placeOf(in.templates[template], within, text)
}

func (in *install) source(template string) string {
	if file := in.templates[template]; file != nil {
		return string(file.Data)
	}
	return ""
}
