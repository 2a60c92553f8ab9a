package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// unusedPostRendererImages does for a release what the trace of a build does for a kustomization.
func unusedPostRendererImages(pass *Pass) (findings []finding.Finding) {
	for _, release := range pass.Appliers {
		if release.Release == nil || release.State != fleet.Resolved || release.Chart.ValuesIncomplete || len(release.Release.Spec.PostRenderers) == 0 {
			continue
		}
		var names []string
		for _, object := range release.Objects {
			for _, field := range fieldpath.Search(object.Object["spec"], func(key string) bool { return key == "image" }) {
				names = append(names, contents.ImageName(field.Text()))
			}
		}
		for _, entry := range fieldpath.Select(release.Object.Object, "spec.postRenderers[].kustomize.images[]") {
			name, newName := contents.ImageName(fieldpath.Text(entry.Value, "name")), fieldpath.Text(entry.Value, "newName")
			if slices.Contains(names, name) || newName != "" && slices.Contains(names, newName) ||
				strings.ContainsAny(name, `*+?|[(\`) || isUnknown(name+strings.Join(names, "")) {
				continue
			}
			found := release.Object.Finding(fmt.Sprintf("the chart %s renders no image named %s, so this entry of images changes nothing", release.Chart.Name, name),
				"Give the image's name as the chart writes it, or remove the entry.", append(entry.Path, "name")...)
			if meant := contents.LikeImage(name, names); meant != "" {
				found.Fix = "Write name: " + meant + "."
			} else {
				found.Severity = finding.Note
			}
			findings = append(findings, found)
		}
	}
	return findings
}
