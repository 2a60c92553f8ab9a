package resolve

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
	"github.com/fluxgate/fluxgate/verify/internal/load/source"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/refs"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var (
	kindImagePolicy = schema.GroupKind{Group: "image.toolkit.fluxcd.io", Kind: "ImagePolicy"}
	kindAutomation  = schema.GroupKind{Group: "image.toolkit.fluxcd.io", Kind: "ImageUpdateAutomation"}
	imageMarker     = regexp.MustCompile(`^[^#]*[^#\s][^#]*#\s*\{\s*"\$imagepolicy"\s*:\s*"([^"]*)"`)
)

// imageUpdates is what a cluster has to act on image markers.
type imageUpdates struct {
	cluster     *fleet.Cluster
	automations map[string][]*fleet.Object
	// names lists the policies by namespace, and namespaces by name.
	names, namespaces map[string][]string
}

// reportImageMarkers reads the markers, which are comments, from the files of this repo that the cluster has read.
func (c *run) reportImageMarkers() {
	unseen := slices.ContainsFunc(c.cluster.Unresolved(), func(applier *fleet.Applier) bool { return applier.State == fleet.Broken && applier.Release == nil })
	if len(c.cluster.OfKind(kindAutomation)) == 0 || c.cluster.Standalone || unseen {
		return
	}
	u := imageUpdates{c.cluster, map[string][]*fleet.Object{}, map[string][]string{}, map[string][]string{}}
	for _, automation := range c.cluster.OfKind(kindAutomation) {
		u.automations[automation.GetNamespace()] = append(u.automations[automation.GetNamespace()], automation)
	}
	for _, policy := range c.cluster.OfKind(kindImagePolicy) {
		namespace, name := policy.GetNamespace(), policy.GetName()
		u.names[namespace], u.namespaces[name] = append(u.names[namespace], name), append(u.namespaces[name], namespace)
	}
	for _, file := range sortedKeys(c.reads) {
		if !source.IsYAML(file) || !source.Contains(c.Root, file) {
			continue
		}
		content, _ := yamlfile.Read(file) // The build reports a file that cannot be read.
		for index, line := range strings.Split(string(yamlfile.ToUTF8(content)), "\n") {
			if !strings.Contains(line, "$imagepolicy") {
				continue
			}
			if marker := imageMarker.FindStringSubmatch(line); marker != nil {
				found := finding.Finding{Position: c.positionOf(file, index+1), About: marker[1]}
				var elsewhere bool
				if found.Message, found.Fix, elsewhere = u.judge(marker[1], found.File); found.Message != "" {
					if found.Cause = found.Fix; elsewhere && c.entry.HasSiblings {
						found.Severity = finding.Note
					}
					c.report(ruleid.ImageMarkerUnreached, found)
				}
			}
		}
	}
}

// judge also says whether the automation of another cluster may well cover the file.
func (u imageUpdates) judge(marker, file string) (message, fix string, elsewhere bool) {
	parts := strings.Split(marker, ":")
	if len(parts) < 2 || len(parts) > 3 || len(parts) == 3 && !slices.Contains([]string{"name", "tag", "digest"}, parts[2]) || strings.Contains(marker, "${") {
		return fmt.Sprintf("the marker %s is not of a form that an automation knows, so the image is never updated", marker),
			"Write NAMESPACE:POLICY, with :name, :tag or :digest after it for a part of the image. Variables do not reach comments.", false
	}
	namespace, name := parts[0], parts[1]
	never := fmt.Sprintf("the image is never updated by the ImagePolicy %s/%s: ", namespace, name)
	policy := u.cluster.Find("", fleet.Key{GroupKind: kindImagePolicy, Namespace: namespace, Name: name})
	if policy == nil {
		if others := u.namespaces[name]; len(others) > 0 {
			return never + "it is in the namespace " + others[0], fmt.Sprintf("Write %s:%s in the marker.", others[0], name), false
		}
		if meant := refs.Misspelt(name, u.names[namespace]); meant != "" {
			return never + "the repo has none of that name", fmt.Sprintf("Write %s:%s in the marker.", namespace, meant), false
		}
		return "", "", false
	}
	if len(u.automations[namespace]) == 0 {
		return never + "no ImageUpdateAutomation is in its namespace",
			fmt.Sprintf("Move the policy to %s and change the marker to match, or add an automation to %s.", sortedKeys(u.automations)[0], namespace), false
	}
	for _, automation := range u.automations[namespace] {
		dir := path.Join("/", fieldpath.Text(automation.Object, "spec", "update", "path"))
		wanted := labels.Set{}
		selector, _ := fieldpath.Get(automation.Object, "spec", "policySelector", "matchLabels").(map[string]any)
		for key := range selector {
			wanted[key] = fieldpath.Text(selector, key)
		}
		covers := dir == "/" || strings.HasPrefix("/"+file+"/", dir+"/") || fleet.HasPlaceholder(dir)
		if covers && wanted.AsSelector().Matches(labels.Set(policy.GetLabels())) {
			return "", "", false
		}
	}
	return never + "no ImageUpdateAutomation that selects it has this file under its update.path",
		fmt.Sprintf("Widen update.path or policySelector of %s.", u.automations[namespace][0].ID()), true
}
