package rules

import (
	"fmt"

	"github.com/fluxgate/fluxgate/verify/internal/base/worker"
	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
	"github.com/fluxgate/fluxgate/verify/internal/load/build"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// The faults of files and patches that a build meets.
var (
	yamlInvalid = Rule{
		ID: ruleid.YAMLInvalid, Severity: finding.Error,
		Summary: "A file that a build reads is not valid YAML",
		Explanation: "One bad file fails the whole Kustomization, so nothing in it is applied. The line is where the parser gave up; the slip is there or just before. " +
			"Text after the end of a document, with no --- before it, fails nothing: Flux drops it.",
	}
	fileEncoding = Rule{
		ID: ruleid.FileEncoding, Severity: finding.Error,
		Summary: "A manifest is saved in an encoding that Flux cannot read whole",
		Explanation: "PowerShell's > writes UTF-16, which looks fine in an editor. kustomize splits a file into documents before decoding it, " +
			"so it fails on such a file or reads only its first document. Lone carriage returns as line ends do the same. Save it as UTF-8. A byte-order mark and CRLF line ends do no harm.",
	}
	pathMissing = Rule{
		ID: ruleid.PathMissing, Severity: finding.Error,
		Summary: "A path names something that is not in the source artifact",
		Explanation: "Flux builds from an archive of the repo, less what .sourceignore, spec.ignore or the default exclusions leave out. " +
			"A spec.path, resource, component or patch that is not in it, or lies outside it, fails the build. Names are case-sensitive. " +
			"A near miss that ignoreMissingComponents skips is a note.",
	}
	buildFailed = Rule{
		ID: ruleid.BuildFailed, Severity: finding.Error,
		Summary: "kustomize cannot build a directory",
		Explanation: "Nothing of a Kustomization that does not build is applied, and its dependants wait. " +
			"Overlays and components that no cluster uses are built too, so that they do not rot; beside real clusters their failure is a warning.",
	}
	limitExceeded = Rule{
		ID: ruleid.LimitExceeded, Severity: finding.Error,
		Summary: "An input is past a limit, or a build does not end",
		Explanation: fmt.Sprintf("The limits are well above real use: %d MiB a file, %d levels of nesting, %d values added by YAML aliases, "+
			"%d objects a build, and %d GiB of memory and --build-timeout for each build or render. "+
			"A build that loops for ever here would hold kustomize-controller too, for every Kustomization.",
			yamlfile.MaxFileSize>>20, yamlfile.MaxDepth, yamlfile.MaxAliasNodes, build.MaxObjects, worker.MemoryLimit>>30),
	}
	kustomizationKeyDropped = Rule{
		ID: ruleid.KustomizationKeyDropped, Harm: finding.LosesData, Severity: finding.Warning,
		Summary: "The kustomization.yaml that Flux is pointed at has a key that Flux drops",
		Explanation: "Flux reads that one file leniently and writes it back, so a misspelt patches or components has no effect and gives no error. " +
			"With resources misspelt the build is empty, and prune deletes everything.",
	}
	symlinkInSource = Rule{
		ID: ruleid.SymlinkInSource, Severity: finding.Warning,
		Summary: "A build reads through a symbolic link",
		Explanation: "source-controller archives only regular files, so the link is absent when Flux builds from a GitRepository. " +
			"fluxgate follows links that stay inside the repo, since an OCI artifact may be pushed with them resolved.",
	}
	patchMatchesNothing = Rule{
		ID: ruleid.PatchMatchesNothing, Harm: finding.ReadyLies, Severity: finding.Warning,
		Summary: "A patch's target selects no object",
		Explanation: "kustomize skips such a patch without a word. A patch sees names and namespaces as they are at its own level of the build, " +
			"before that level's namePrefix and namespace. A component's patch, or a nameless one in a Flux Kustomization, " +
			"is written for many builds and is reported only when its version, or a slip in its kind, is what keeps it from matching.",
	}
	patchDropsEntries = Rule{
		ID: ruleid.PatchDropsEntries, Harm: finding.ReadyLies, Severity: finding.Warning,
		Summary: "A merge patch replaces a list that it seems meant to add to",
		Explanation: "valuesFrom, dependsOn, healthCheckExprs, healthChecks and substituteFrom have no merge key, so a patch's list replaces the base's. " +
			"Repeat the entries to keep, or append with a JSON patch. To replace the list on purpose, use a JSON patch with op replace.",
	}
)
