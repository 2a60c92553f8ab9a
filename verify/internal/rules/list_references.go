package rules

import (
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// referenceRules are the rules about names that point at nothing, what has no effect, and what breaks after it is accepted.
var referenceRules = []Rule{
	referenceMissing, keyMissing, portMissing, selectorMatchesNothing, routeNotAccepted, alertMatchesNothing,
	annotationMisspelt, chartEmpty, fileNotListed, imageMarkerUnreached, imagesEntryUnused, valuesUnread, variableKeepsQuotes,
	embeddedInvalid, imageInvalid, kubectlLosesCredentials, replicasFightAutoscaler, versionRangeInvalid,
}

// What has no effect, as builds and renders find it.
var (
	chartEmpty = Rule{
		ID: ruleid.ChartEmpty, Severity: finding.Warning, Harm: finding.ReadyLies,
		Summary: "A chart has no templates, CRDs or subcharts",
		Explanation: "Helm reads manifests only from `templates/` and `crds/`. A release of a chart with neither installs nothing and turns Ready, " +
			"and an upgrade to it deletes all that the release had. Rename the directory, or look for a rule in `.helmignore` or `.sourceignore` that leaves it out.",
	}
	fileNotListed = Rule{
		ID: ruleid.FileNotListed, Severity: finding.Warning, Harm: finding.ReadyLies,
		Summary: "A manifest lies beside a kustomization.yaml, and no build reads it",
		Explanation: "Where a directory has a kustomization.yaml, Flux applies only what that file lists. " +
			"Add the file to `resources`, or delete it. To keep it switched off, leave its entry in the kustomization.yaml as a comment.\n\n" +
			"The rule passes over a file that any kustomization.yaml names, and over one that `.sourceignore` leaves out. " +
			"It also knows a Flux Kustomization one directory down, such as `app/ks.yaml`, that the kustomization.yaml above forgot. " +
			"It is a note where another file supplies the same object, and for a directory with a kustomization.yaml of its own.",
	}
	imageMarkerUnreached = Rule{
		ID: ruleid.ImageMarkerUnreached, Severity: finding.Warning, Harm: finding.ReadyLies,
		Summary: "No ImageUpdateAutomation acts on an $imagepolicy marker",
		Explanation: "An automation sees only the ImagePolicies of its own namespace, and only the files under its `update.path`. " +
			"It passes over any other marker without a word, so the image is never updated.\n\n" +
			"A cluster with no automation is not judged, and a policy that it lacks only where it has a like one: another cluster may update the file. " +
			"For the same reason a file outside `update.path` is a note in a repo with several clusters.",
	}
	imagesEntryUnused = Rule{
		ID: ruleid.ImagesEntryUnused, Severity: finding.Warning, Harm: finding.ReadyLies,
		Summary: "An images entry matches no image",
		Explanation: "kustomize skips the entry without a word, and the old tag stays. `name` must be the whole name as the manifest writes it, registry included. " +
			"It is a note where the build has no image with a like name, since overlays often share one list.",
		Check: unusedPostRendererImages,
	}
	valuesUnread = Rule{
		ID: ruleid.ValuesUnread, Severity: finding.Warning, Harm: finding.ReadyLies,
		Summary: "A release gives a value that its chart never reads",
		Explanation: "Helm ignores a key that is misspelt, at the wrong level or gone from a newer chart, and the release runs with the default. " +
			"A key is reported when the chart's values.yaml lacks it, no template names it, and the chart renders the same without it. " +
			"That spares blocks that the chart passes through whole, globals, subcharts and features that are switched off.\n\n" +
			"It is a warning where the chart has a key that must be meant, and otherwise a note. Keys that start with `x-`, `_` or `.` are taken to hold YAML anchors.",
	}
	variableKeepsQuotes = Rule{
		ID: ruleid.VariableKeepsQuotes, Severity: finding.Warning, Harm: finding.ReadyLies,
		Summary: "Quotes meant to keep a variable a string end up in the value",
		Explanation: "Flux substitutes in the built YAML, where quotes inside a string are part of it. `\"\\\"${PORT}\\\"\"` gives a value with quotes around it, " +
			"as does a quoted value in the middle of an address. Define `quote: '\"'` and write `${quote}${PORT}${quote}` where the whole field must stay a string.",
	}
)
