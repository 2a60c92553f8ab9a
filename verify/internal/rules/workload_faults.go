package rules

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/refs"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var imageInvalid = Rule{
	ID:       ruleid.ImageInvalid,
	Severity: finding.Warning,
	Summary:  "A container's image is not a valid reference",
	Explanation: "The API server takes any text for an image, and the kubelet then says InvalidImageName. " +
		"The usual causes are values that give a mapping where the chart prints a string, an empty tag, a tag given twice, and capitals in the name.",
	Check: eachSettled(func(_ *Pass, item *contents.Item) (findings []finding.Finding) {
		pod, _ := item.PodSpec()
		for _, container := range contents.Containers(pod) {
			image := fieldpath.Text(container.Value, "image")
			err := contents.CheckImage(image)
			if err == nil || image == "" || isUnknown(image) {
				continue
			}
			fix := "Write it as registry/name:tag, with the name in lower case."
			if strings.Contains(image, "map[") {
				fix = "Give the image as one string: the chart prints this value, and the values hold a mapping there."
			}
			found, _ := aboutWritten(item.Object, image, fmt.Sprintf("the image %q is not a valid reference, so the pod never starts", image), fix,
				append(slices.Clone(container.Path), "image")...)
			if release := item.Applier; release.Release != nil && fieldpath.Get(release.Object.Object, "spec", "values", "image") != nil {
				found.Position = release.Object.Source.Locate("spec", "values", "image")
			}
			found.About = fieldpath.Text(container.Value, "name")
			findings = append(findings, withCause(image, found))
		}
		return findings
	}),
}

var (
	requestTimeout = regexp.MustCompile(`\bkubectl\b[^\n;|&]*--request-timeout[= ]+["']?([^\s"';]+)`)
	ownCredentials = regexp.MustCompile(`KUBECONFIG|\.kube\b|--(kubeconfig|server)\b|\bconfig\s+set-`)
)

var kubectlLosesCredentials = Rule{
	ID:       ruleid.KubectlLosesCredentials,
	Severity: finding.Warning,
	Summary:  "A pod runs kubectl with --request-timeout and no kubeconfig",
	Explanation: "kubectl falls back on the pod's service account only while its configuration is the default. `--request-timeout` changes that, " +
		"so it calls localhost:8080 and fails. A hook that waits in a loop then never ends, and the release times out.\n\n" +
		"Drop the flag and bound the call with `timeout 5 kubectl ...`, or write a kubeconfig first.",
	Check: eachSettled(func(_ *Pass, item *contents.Item) (findings []finding.Finding) {
		pod, _ := item.PodSpec()
		for _, container := range contents.Containers(pod) {
			command, field := strings.ReplaceAll(refs.Command(container), "\\\n", " "), "command"
			if fieldpath.Get(container.Value, field) == nil && strings.Contains(fieldpath.Text(container.Value, "image"), "kubectl") {
				command = "kubectl " + command
			}
			match := requestTimeout.FindStringSubmatch(command)
			if match == nil || strings.TrimRight(match[1], "smh") == "0" || ownCredentials.MatchString(fmt.Sprint(container.Value)) {
				continue
			}
			if strings.Contains(fmt.Sprint(fieldpath.Get(container.Value, "args")), "--request-timeout") {
				field = "args"
			}
			findings = append(findings, item.Object.Finding(
				"with --request-timeout and no kubeconfig, kubectl does not use the pod's service account, so every call fails",
				"Drop the flag, and bound the call with `timeout` instead.", append(slices.Clone(container.Path), field)...))
		}
		return findings
	}),
}

var replicasFightAutoscaler = Rule{
	ID:       ruleid.ReplicasFightAutoscaler,
	Severity: finding.Warning,
	Harm:     finding.SlowDay,
	Summary:  "A workload sets replicas although an autoscaler owns them",
	Explanation: "Flux sets `spec.replicas` back at every reconcile, and the autoscaler scales up again, so pods are dropped under load. Leave the field out.\n\n" +
		"A release does so only with drift detection, and is otherwise a note: each upgrade resets the count. A rule that has Flux ignore `/spec/replicas` ends the fight too.",
	Check: func(pass *Pass) (findings []finding.Finding) {
		for _, link := range referencesOf(pass).Links {
			if !slices.Contains(link.Path, any("scaleTargetRef")) || len(link.Providers) != 1 || !isSettled(link.Providers[0].Item) {
				continue
			}
			workload, scaler := link.Providers[0].Object, link.From.Object.Object["spec"]
			replicas, applier := fieldpath.Get(workload.Object, "spec", "replicas"), workload.Applier
			pinned := contents.Scalar(replicas) == contents.Scalar(fieldpath.Get(scaler, "minReplicas")) &&
				contents.Scalar(replicas) == contents.Scalar(fieldpath.Get(scaler, "maxReplicas"))
			if contents.Scalar(replicas) == "" || pinned || workload.Marked("ssa", "ifnotpresent") || workload.Marked("reconcile", "disabled") ||
				applier.Object != nil && ignoresReplicas(applier.Object.Object["spec"]) {
				continue
			}
			found := workload.Finding(fmt.Sprintf("it sets replicas although %s scales it, so each reconcile scales it back", link.From),
				"Remove spec.replicas.", "spec", "replicas")
			if applier.Release == nil {
				found = found.MendedBy(workload.Alone(workload.Remove("spec", "replicas"), "spec", "replicas"))
			} else {
				found.Fix = "Have the chart leave spec.replicas out, or ignore /spec/replicas under driftDetection."
				if applier.Release.GetDriftDetection().GetMode() != helmv2.DriftDetectionEnabled {
					found.Severity, found.Fix = finding.Note, "Have the chart leave spec.replicas out."
					found.Message = fmt.Sprintf("it sets replicas although %s scales it, so each upgrade scales it back", link.From)
				}
			}
			findings = append(findings, withCause(applier.Kind(), found))
		}
		return findings
	},
}

func ignoresReplicas(spec any) bool {
	paths := slices.Concat(fieldpath.Values(spec, "ignore[].paths[]"), fieldpath.Values(spec, "driftDetection.ignore[].paths[]"))
	return slices.ContainsFunc(paths, func(path any) bool { return strings.HasPrefix("/spec/replicas", fieldpath.Text(path)) })
}
