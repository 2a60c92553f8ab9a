package rules

import (
	"fmt"
	"slices"
	"time"

	"github.com/fluxcd/pkg/apis/kustomize"
	"github.com/fluxcd/pkg/ssa/jsondiff"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var nameTooLong = Rule{
	ID:       ruleid.NameTooLong,
	Severity: finding.Error,
	Summary:  "A name does not fit the label that Flux puts on what it applies",
	Explanation: "A Kustomization, HelmRelease or ResourceSet may have a name of 253 characters, but Flux writes it into a label of each object, " +
		"and a label's value holds at most 63. Nothing is applied.\n\nShorten the name.",
	Check: func(pass *Pass) (findings []finding.Finding) {
		for _, applier := range pass.Appliers {
			name := applier.Name()
			if applier.Object == nil || len(name) <= validation.LabelValueMaxLength || fleet.HasPlaceholder(name) {
				continue
			}
			// A release's objects hold the label already, so the dry run may have said it of each.
			if applier.State == fleet.Resolved && !slices.ContainsFunc(applier.Objects, func(object *fleet.Object) bool { return !object.Rejected }) {
				continue
			}
			findings = append(findings, applier.Object.Finding(
				fmt.Sprintf("its name has %d characters, and Flux writes it into a label of at most %d, so nothing is applied", len(name),
					validation.LabelValueMaxLength),
				"Shorten the name.", "metadata", "name"))
		}
		return findings
	},
}

var releaseTooLarge = Rule{
	ID:       ruleid.ReleaseTooLarge,
	Severity: finding.Error,
	Summary:  "A release does not fit the Secret in which Helm keeps it",
	Explanation: "Helm stores the chart's own files, the values and the rendered manifests, compressed, in one Secret of at most 1 MiB. " +
		"Past that, the install or upgrade fails before anything is applied.\n\n" +
		"List what the templates do not need in `.helmignore`, or move large CRDs to a chart or Kustomization of their own. " +
		"The size is an estimate, so within 5% of the limit this is a warning.",
	Check: func(pass *Pass) (findings []finding.Finding) {
		const margin = corev1.MaxSecretSize / 20
		for _, applier := range pass.Appliers {
			if applier.Release == nil || applier.Chart.StoredSize < corev1.MaxSecretSize-margin {
				continue
			}
			found := applier.Object.Finding(
				fmt.Sprintf("Helm's record of the release takes about %d KiB, and its Secret holds at most 1024", applier.Chart.StoredSize>>10),
				"List large files that no template reads in `.helmignore`, or split the chart.", "metadata", "name")
			if applier.Chart.StoredSize < corev1.MaxSecretSize+margin {
				found.Severity = finding.Warning
			}
			findings = append(findings, found)
		}
		return findings
	},
}

var selectorInvalid = Rule{
	ID:       ruleid.SelectorInvalid,
	Severity: finding.Error,
	Summary:  "The target of an ignore rule does not compile",
	Explanation: "In a target, the group, version, kind, name and namespace are regular expressions and not globs, and the two selectors " +
		"are label selectors. " +
		"The API server takes any text. A release then installs and turns not Ready with StateError, and a Kustomization fails to apply.\n\n" +
		"Write `.*` for `*`.",
	Check: func(pass *Pass) (findings []finding.Finding) {
		for _, applier := range pass.Appliers {
			check := func(target *kustomize.Selector, path ...any) {
				if target == nil || applier.Object == nil || fleet.HasPlaceholder(fmt.Sprint(*target)) {
					return
				}
				if _, err := jsondiff.NewSelectorRegex(&jsondiff.Selector{
					Group: target.Group, Version: target.Version, Kind: target.Kind, Name: target.Name, Namespace: target.Namespace,
					AnnotationSelector: target.AnnotationSelector, LabelSelector: target.LabelSelector,
				}); err != nil {
					findings = append(findings, byLine(applier.Object.Finding(
						fmt.Sprintf("%s does not compile, so %s never stays Ready: %v", fieldpath.String(path), applier.Name(), err),
						"Write names and kinds as regular expressions, with `.*` for any text, and selectors as kubectl takes them.", path...)))
				}
			}
			if applier.Release == nil {
				for index, rule := range applier.Kustomization.Spec.Ignore {
					check(rule.Target, "spec", "ignore", index, "target")
				}
			} else if drift := applier.Release.GetDriftDetection(); drift.MustDetectChanges() {
				for index, rule := range drift.Ignore {
					check(rule.Target, "spec", "driftDetection", "ignore", index, "target")
				}
			}
		}
		return findings
	},
}

var timeoutZero = Rule{
	ID:       ruleid.TimeoutZero,
	Severity: finding.Error,
	Summary:  "A timeout of zero ends every wait at once",
	Explanation: "To Flux `0s` does not mean no limit. A source's fetch times out before it begins, and so does a release's wait for its " +
		"objects or hooks, " +
		"unless it is Helm's legacy wait.\n\n" +
		"Set a real duration, or remove the field to get the default.",
	Check: func(pass *Pass) (findings []finding.Finding) {
		const fix = "Set a real duration, or remove it to get the default."
		for _, applier := range pass.Appliers {
			// To Helm's own wait, zero is no limit.
			if applier.Release == nil || !pass.UsesPoller(applier) {
				continue
			}
			if action, path := zeroTimeout(applier); path != nil {
				findings = append(findings, byLine(applier.Object.Finding("a timeout of zero is not unlimited: every "+action+" times out at "+
					"once", fix, path...)))
			}
		}
		for _, kind := range []string{"GitRepository", "OCIRepository", "Bucket"} {
			for _, source := range pass.OfKind(schema.GroupKind{Group: fleet.SourceGroup, Kind: kind}) {
				timeout, err := time.ParseDuration(fieldpath.Text(source.Object, "spec", "timeout"))
				if err == nil && timeout == 0 {
					findings = append(findings, byLine(source.Finding("a timeout of zero is not unlimited: every fetch times out at once", fix,
						"spec", "timeout")))
				}
			}
		}
		return findings
	},
}

// zeroTimeout returns the first action that waits for something and has no time to, with the field to blame.
func zeroTimeout(applier *fleet.Applier) (action string, path []any) {
	release := applier.Release
	install, upgrade := release.GetInstall(), release.GetUpgrade()
	for _, settings := range []struct {
		action  string
		timeout time.Duration
		waits   bool
	}{
		{"install", install.GetTimeout(release.GetTimeout()).Duration, !install.DisableWait},
		{"upgrade", upgrade.GetTimeout(release.GetTimeout()).Duration, !upgrade.DisableWait},
	} {
		waits := settings.waits && applier.State != fleet.Resolved || slices.ContainsFunc(applier.Objects, func(object *fleet.Object) bool {
			return object.IsHookOf(settings.action) || settings.waits && len(object.Hooks) == 0
		})
		if settings.timeout > 0 || !waits {
			continue
		}
		if path = []any{"spec", settings.action, "timeout"}; fieldpath.Get(applier.Object.Object, path...) == nil {
			path = []any{"spec", "timeout"}
		}
		return settings.action, path
	}
	return "", nil
}
