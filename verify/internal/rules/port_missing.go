package rules

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/refs"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var portMissing = Rule{
	ID:       ruleid.PortMissing,
	Severity: finding.Warning,
	Harm:     finding.ReadyLies,
	Summary:  "A probe, Service, route, address or monitor names a port that is not there",
	Explanation: "A probe's named port must be one of its own container's, and a Service's named `targetPort` one of its pods'. " +
		"An Ingress, a route or an address must give a port of the Service, and not that of the container behind it. A monitor names a port of what it selects.\n\n" +
		"A container need not declare a port that is given by number, so those are not judged.",
	Check: func(pass *Pass) []finding.Finding {
		return slices.Concat(eachSettled(probePorts)(pass), backendPorts(pass), selectedPorts(pass))
	},
}

type selectionList []*refs.Selection

func selections(pass *Pass) selectionList {
	return oncePerPass(pass, func(pass *Pass) selectionList { return referencesOf(pass).Selections() })
}

// portAdvice returns the end of the message, and the fix.
func portAdvice(port string, ports []string) (has, fix string) {
	ports = slices.Compact(slices.Sorted(slices.Values(ports)))
	if len(ports) == 0 {
		return "; it names none", "Give the port by its number, or name it where it is declared."
	}
	has = "; it has " + text.Abridged(ports, 5)
	if _, err := strconv.Atoi(port); err != nil && text.Nearest(port, ports) != "" {
		return has, "Write " + text.Nearest(port, ports) + "."
	}
	return has, "Give one of those ports, or add this one."
}

func probePorts(_ *Pass, item *contents.Item) (findings []finding.Finding) {
	pod, _ := item.PodSpec()
	for _, container := range contents.Containers(pod) {
		var names []string
		for _, field := range fieldpath.Select(container.Value, "ports[].name") {
			names = append(names, field.Text())
		}
		for _, probe := range []string{"startupProbe", "readinessProbe", "livenessProbe"} {
			for _, action := range []string{"httpGet", "tcpSocket"} {
				port := fieldpath.Text(container.Value, probe, action, "port")
				if _, err := strconv.Atoi(port); port == "" || err == nil || isUnknown(port) || slices.Contains(names, port) {
					continue
				}
				has, fix := portAdvice(port, names)
				name, path := fieldpath.Text(container.Value, "name"), slices.Concat(container.Path, []any{probe, action, "port"})
				found, own := aboutWritten(item.Object, port, fmt.Sprintf("the %s asks for the port %s, which the container %s does not have%s", probe, port, name, has),
					fix, path...)
				// The kubelet only logs a liveness probe that it cannot run.
				if own || probe != "livenessProbe" {
					findings = append(findings, withCause(item.String()+name+port, respelt(found, item.Object, port, refs.Misspelt(port, names), path...)))
				}
			}
		}
	}
	return findings
}

func backendPorts(pass *Pass) (findings []finding.Finding) {
	for _, link := range referencesOf(pass).Links {
		if len(link.Ports) == 0 || !isSettled(link.From) || isSecretAddress(pass, link) {
			continue
		}
		ports := link.ServicePorts()
		for _, field := range link.Ports {
			port := contents.Scalar(field.Value)
			// That port name tells AWS's load balancer controller that the backend is no Service.
			if len(ports) == 0 || port == "" || port == "0" || port == "use-annotation" || slices.Contains(ports, port) || isUnknown(port+strings.Join(ports, "")) {
				continue
			}
			has, fix := portAdvice(port, ports)
			found, _ := aboutLink(link, port, fmt.Sprintf("the %s has no port %s%s", nameOf(link.To), port, has), fix, field.Path...)
			findings = append(findings, withCause(link.To.String()+port, found))
		}
	}
	return findings
}

func selectedPorts(pass *Pass) (findings []finding.Finding) {
	for _, selection := range selections(pass) {
		if len(selection.Selected) == 0 || len(selection.Ports) == 0 || !isSettled(selection.From) ||
			slices.ContainsFunc(selection.Selected, func(item *contents.Item) bool { return !isSettled(item) }) {
			continue
		}
		var names []string
		for _, item := range selection.Selected {
			names = append(names, refs.PortNames(item)...)
		}
		for _, field := range selection.Ports {
			port := field.Text()
			// A mesh adds its sidecar's ports as the pod is created.
			injected := slices.ContainsFunc([]string{"envoy", "istio", "linkerd"}, func(mesh string) bool { return strings.Contains(port, mesh) })
			if slices.Contains(names, port) || injected || isUnknown(port+strings.Join(names, "")) {
				continue
			}
			has, fix := portAdvice(port, names)
			message := fmt.Sprintf("the %s selects %s, which has no port named %s%s", selection.From.Kind, selection.Selected[0], port, has)
			if found, own := aboutWritten(selection.From.Object, port, message, fix, field.Path...); own {
				findings = append(findings, byLine(respelt(found, selection.From.Object, port, refs.Misspelt(port, names), field.Path...)))
			}
		}
	}
	return findings
}
