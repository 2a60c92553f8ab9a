package images

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation"
	podsecurity "k8s.io/pod-security-admission/api"
	"k8s.io/pod-security-admission/policy"
	"sigs.k8s.io/yaml"

	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

type testCluster struct {
	*fleet.Cluster
	t *testing.T
}

func newCluster(t *testing.T, name string) testCluster {
	root := &fleet.Applier{Kustomization: &kustomizev1.Kustomization{ObjectMeta: metav1.ObjectMeta{Name: "root", Namespace: "flux-system"}}}
	return testCluster{&fleet.Cluster{Name: name, Appliers: []*fleet.Applier{root}}, t}
}

func (c testCluster) release(parent *fleet.Applier, namespace, name string) *fleet.Applier {
	applier := &fleet.Applier{Parent: parent, Release: &helmv2.HelmRelease{ObjectMeta: metav1.ObjectMeta{Name: name, Namespace: namespace}}}
	applier.Object = c.object(parent, "helm.toolkit.fluxcd.io/v2", "HelmRelease", "{}")
	c.Appliers = append(c.Appliers, applier)
	return applier
}

func (c testCluster) object(applier *fleet.Applier, apiVersion, kind, spec string) *fleet.Object {
	object := &fleet.Object{Unstructured: &unstructured.Unstructured{}, Source: fleet.At{File: "app.yaml", Line: 7}}
	text := fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {name: app, namespace: shop}, spec: %s}", apiVersion, kind, spec)
	if err := yaml.Unmarshal([]byte(text), object.Unstructured); err != nil {
		c.t.Fatal(err)
	}
	c.Add(applier, object)
	return object
}

func (c testCluster) pod(applier *fleet.Applier, image string) *fleet.Object {
	return c.object(applier, "v1", "Pod", fmt.Sprintf("{containers: [{image: %q}]}", image))
}

func collect(t *testing.T, wanted []string, clusters ...testCluster) (List, string) {
	t.Helper()
	collector := NewCollector(wanted)
	for _, cluster := range clusters {
		collector.Add(cluster.Cluster)
	}
	list, err := collector.List()
	if err != nil {
		t.Fatal(err)
	}
	var references []string
	for _, image := range list.Images {
		references = append(references, image.Reference)
	}
	return list, strings.Join(references, " ")
}

func TestFindsPodSpecsByShape(t *testing.T) {
	for _, test := range []struct{ name, apiVersion, kind, spec, want, unchecked string }{
		{"every list", "v1", "Pod", "{containers: [{image: c}, {image: c}], initContainers: [{image: b}], ephemeralContainers: [{image: a}]}", "a b c", ""},
		{"nested", "batch/v1", "CronJob", "{jobTemplate: {spec: {template: {spec: {containers: [{image: 'host:5000/a:1'}]}}}}}", "host:5000/a:1", ""},
		{"custom resource", "example.com/v1", "Pool", "{groups: [{pod: {containers: [{image: a}, {name: override}]}}]}", "a", ""},
		{"image volume", "v1", "Pod", "{volumes: [{image: {reference: model}}, {emptyDir: {}}]}", "model", ""},
		{"other shapes", "example.com/v1", "Odd", "{image: a, containers: [3, null, {image: {repository: b}}]}", "", ""},
		{"values are not yet pods", "helm.toolkit.fluxcd.io/v2", "HelmRelease", "{values: {containers: [{image: a}]}}", "", ""},
		{"policy patterns", "kyverno.io/v1", "Policy", "{pattern: {containers: [{image: '!*:latest'}, {image: '{{ element.image }}'}]}}", "", ""},
		{"unknown variable", "v1", "Pod", "{containers: [{image: 'a:" + fleet.PlaceholderPrefix + "'}]}", "", "not in Git"},
		{"secret", "v1", "Pod", "{containers: [{image: k7x92hq0vz41m.example/a}]}", "", "value of a Secret"},
		{"malformed", "v1", "Pod", `{containers: [{image: "a:\n::error::b"}]}`, "", "app.yaml:7"},
	} {
		t.Run(test.name, func(t *testing.T) {
			cluster := newCluster(t, "one")
			cluster.SecretValues = []string{"k7x92hq0vz41m"}
			cluster.object(cluster.Appliers[0], test.apiVersion, test.kind, test.spec)
			list, got := collect(t, nil, cluster)
			if got != test.want || (len(list.Unchecked) > 0) != (test.unchecked != "") || !strings.Contains(fmt.Sprint(list.Unchecked), test.unchecked) {
				t.Errorf("got %q with unchecked %v", got, list.Unchecked)
			}
		})
	}
}

func TestChoosesReleasesWithTheirChildren(t *testing.T) {
	cluster := newCluster(t, "one")
	root := cluster.Appliers[0]
	umbrella := cluster.release(root, "shop", "app")
	cluster.pod(root, "plain")
	cluster.pod(umbrella, "hook").Hooks = []string{"post-install", "test"}
	cluster.pod(umbrella, "idle-test").Hooks = []string{"test"}
	cluster.pod(cluster.release(umbrella, "shop", "child"), "child")
	namesake := cluster.release(root, "other", "app")
	namesake.Release.Spec.Test = &helmv2.Test{Enable: true}
	cluster.pod(namesake, "run-test").Hooks = []string{"test"}
	cluster.release(root, "shop", "remote").State = fleet.Unavailable

	for wanted, want := range map[string]string{"": "child hook plain run-test", "app": "child hook run-test", "shop/app": "child hook", "child remote": "child"} {
		list, got := collect(t, strings.Fields(wanted), cluster)
		if remote := wanted == "" || wanted == "child remote"; got != want || (len(list.Unchecked) == 1) != remote || list.Broken {
			t.Errorf("%q: got %q, want %q; unchecked: %v", wanted, got, want, list.Unchecked)
		}
	}

	misspelt := NewCollector([]string{"chlid"})
	misspelt.Add(cluster.Cluster)
	if _, err := misspelt.List(); err == nil || !strings.Contains(err.Error(), `"chlid"`) {
		t.Errorf("a name that matches nothing gave %v", err)
	}
}

func TestJoinsClusters(t *testing.T) {
	clusters := []testCluster{newCluster(t, "b"), newCluster(t, "a")}
	for _, cluster := range clusters {
		cluster.pod(cluster.Appliers[0], "shared")
		cluster.release(cluster.Appliers[0], "shop", "bad").State = fleet.Broken
	}
	list, _ := collect(t, nil, clusters...)
	both := []string{"a", "b"}
	if len(list.Images) != 1 || !slices.Equal(list.Images[0].Clusters, both) || !slices.Equal(list.Images[0].Objects, []string{"Pod/shop/app"}) ||
		len(list.Unchecked) != 1 || !slices.Equal(list.Unchecked[0].Clusters, both) || !list.Broken {
		t.Errorf("got %+v", list)
	}
}

func TestDaemonSets(t *testing.T) {
	images := []Image{
		{Reference: "one.example/app:1"}, {Reference: "two.example/app:1"},
		{Reference: "a/" + strings.Repeat("long_name.", 9) + "x@sha256:" + strings.Repeat("0", 64)},
		{Reference: "model:1", VolumeOnly: true},
	}
	checks, err := policy.NewEvaluator(policy.DefaultChecks(), nil)
	if err != nil {
		t.Fatal(err)
	}
	for perImage, count := range map[bool]int{false: 1, true: len(images)} {
		sets, err := PrePull{Name: "prepull", Namespace: "shop", HelperImage: DefaultHelperImage, PerImage: perImage}.DaemonSets(images)
		if err != nil || len(sets) != count {
			t.Fatalf("got %d DaemonSets and %v", len(sets), err)
		}
		pulled := map[string]string{}
		for _, manifest := range sets {
			var set appsv1.DaemonSet
			encoded, _ := json.Marshal(manifest)
			if err := json.Unmarshal(encoded, &set); err != nil {
				t.Fatal(err)
			}
			pod := set.Spec.Template
			verdict := policy.AggregateCheckResults(checks.EvaluatePod(
				podsecurity.LevelVersion{Level: podsecurity.LevelRestricted, Version: podsecurity.LatestVersion()}, &pod.ObjectMeta, &pod.Spec))
			if !verdict.Allowed {
				t.Errorf("the restricted level refuses the pod: %s", verdict.ForbiddenDetail())
			}
			if all := pod.Spec.Tolerations[0]; all.Operator != "Exists" || all.Key != "" || all.Effect != "" {
				t.Errorf("the pod tolerates only %+v", all)
			}
			copied := pod.Spec.InitContainers[0].Command[2]
			for _, container := range pod.Spec.Containers {
				if problems := slices.Concat(validation.IsDNS1123Label(container.Name), validation.IsDNS1123Label(set.Name)); len(problems) > 0 {
					t.Errorf("%s in %s: %v", container.Name, set.Name, problems)
				}
				if container.Command[0] != copied {
					t.Errorf("%s runs %v, which its image may lack", container.Name, container.Command)
				}
				pulled[container.Name] = container.Image
			}
			for _, volume := range pod.Spec.Volumes[1:] {
				pulled[volume.Name] = "mounted " + volume.Image.Reference
			}
		}
		for _, image := range images {
			want := image.Reference
			if image.VolumeOnly {
				want = "mounted " + want
			}
			if got := pulled[nameFor("", image)]; got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		}
	}
	if _, err := (PrePull{}).DaemonSets(nil); err == nil {
		t.Error("a DaemonSet with no container was accepted")
	}
}
