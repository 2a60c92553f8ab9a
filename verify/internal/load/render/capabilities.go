package render

import (
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"helm.sh/helm/v4/pkg/chart/common"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes/scheme"
)

// builtinAPIs is what discovery lists on a cluster with no CRDs. Helm's default set will not do:
// it lacks the kinds, and holds beta versions that no cluster has served for years.
type builtinAPIs struct {
	served []string
	groups map[string]bool
}

type builtinCache struct{ byMinor sync.Map }

func (c *builtinCache) at(minor int) *builtinAPIs {
	if cached, ok := c.byMinor.Load(minor); ok {
		return cached.(*builtinAPIs)
	}
	apis := &builtinAPIs{groups: map[string]bool{"apiextensions.k8s.io": true, "apiregistration.k8s.io": true}}
	served := map[string]bool{
		"apiextensions.k8s.io/v1": true, "apiextensions.k8s.io/v1/CustomResourceDefinition": true,
		"apiregistration.k8s.io/v1": true, "apiregistration.k8s.io/v1/APIService": true,
	}
	for gvk, goType := range scheme.Scheme.AllKnownTypes() {
		object, isResource := reflect.New(goType).Interface().(metav1.Object)
		if !isResource || !strings.HasPrefix(goType.PkgPath(), "k8s.io/api/") {
			continue
		}
		apis.groups[gvk.Group] = true
		if dated, ok := object.(interface{ APILifecycleIntroduced() (int, int) }); ok {
			if _, introduced := dated.APILifecycleIntroduced(); introduced > minor {
				continue
			}
		}
		// Alpha and beta versions are off unless the cluster's owner turns them on.
		if !strings.ContainsAny(gvk.Version, "ab") {
			served[gvk.GroupVersion().String()] = true
			served[gvk.GroupVersion().String()+"/"+gvk.Kind] = true
		}
	}
	apis.served = slices.Sorted(maps.Keys(served))
	c.byMinor.Store(minor, apis)
	return apis
}

// covers reports whether Kubernetes alone decides if api is served.
func (b *builtinAPIs) covers(api string) bool {
	group, _, _ := strings.Cut(api, "/")
	return group == "v1" || b.groups[group]
}

// capabilities is Helm's .Capabilities with a version set that notes what it is asked.
type capabilities struct {
	common.Capabilities
	APIVersions versionSet
}

func (in *install) capabilities(apis []string) *capabilities {
	own := &capabilities{APIVersions: newVersionSet(in.builtin.served, apis)}
	own.KubeVersion = common.KubeVersion{Version: in.kubeVersion(), Major: "1", Minor: strconv.Itoa(in.KubeMinor)}
	own.HelmVersion = common.DefaultCapabilities.HelmVersion
	if in.Helm3 {
		own.HelmVersion.Version = "v3.19"
	}
	return own
}

func (in *install) kubeVersion() string { return fmt.Sprintf("v1.%d.0", in.KubeMinor) }

// versionSet must be a list of strings, since templates also range over it. That leaves it no field
// to keep notes in, so it writes them past its length, in capacity that templates cannot see.
type versionSet []string

const maxQuestions = 256

func newVersionSet(builtin, custom []string) versionSet {
	set := make(versionSet, 0, len(builtin)+len(custom)+maxQuestions)
	return append(append(set, builtin...), custom...)
}

// Has is what templates call.
func (v versionSet) Has(api string) bool {
	notes := v[len(v):cap(v)]
	if free := slices.Index(notes, ""); free >= 0 && !slices.Contains(notes[:free], api) {
		notes[free] = api
	}
	return slices.Contains(v, api)
}

func (v versionSet) asked() []string {
	return slices.DeleteFunc(slices.Clone(v[len(v):cap(v)]), func(api string) bool { return api == "" })
}

var (
	apiTest = regexp.MustCompile(`APIVersions\.Has\b`)
	// A deep copy of the whole context takes the notes with it.
	contextCopy = regexp.MustCompile(`[dD]eepCopy\s+(\$|\.|\$?[.\w]*([rR]oot|[cC]ontext|ctx|[tT]op)\w*)[\s)}]|[\s(](\$|\.)\s*\|\s*(mustD|d)eepCopy`)
)

// listsAPIs reports whether a template may read the version set in a way that leaves no note.
func (in *install) listsAPIs() bool {
	var tests, copies bool
	for name := range in.templates {
		text := in.source(name)
		if mentions := strings.Count(text, "APIVersions"); mentions > 0 {
			if mentions > len(apiTest.FindAllStringIndex(text, -1)) {
				return true
			}
			tests = true
		}
		for action := range strings.SplitSeq(text, "{{") {
			copies = copies || strings.Contains(action, "eepCopy") && contextCopy.MatchString(action)
		}
	}
	return tests && copies
}
