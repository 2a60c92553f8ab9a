package status

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/commands/live"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

const (
	timeLayout    = time.RFC3339
	fluxNamespace = "flux-system"
	mostEvents    = 20000
)

// addEvents writes one line an event, the oldest first.
func (c *collector) addEvents(ctx context.Context) {
	var lines []string
	dropped := 0
	// Lines start with their time, so sorting them sorts by age.
	keepNewest := func() {
		slices.Sort(lines)
		excess := max(0, len(lines)-mostEvents)
		lines, dropped = slices.Delete(lines, 0, excess), dropped+excess
	}
	err := c.reader.List(ctx, live.Query{Kind: schema.GroupKind{Kind: "Event"}, Namespace: c.namespace}, func(raw *unstructured.Unstructured) {
		event := &corev1.Event{}
		if runtime.DefaultUnstructuredConverter.FromUnstructured(raw.Object, event) != nil {
			return
		}
		about := event.InvolvedObject
		lines = append(lines, oneLine(fmt.Sprintf("%s %s %s/%s/%s %s (x%d): %s", EventTime(event).UTC().Format(timeLayout),
			event.Type, about.Kind, about.Namespace, about.Name, event.Reason, max(event.Count, 1), c.masker.Log(event.Message)))+"\n")
		if len(lines) == 2*mostEvents {
			keepNewest()
		}
	})
	if keepNewest(); dropped > 0 {
		c.miss(fmt.Sprintf("the %d oldest events", dropped), nil)
	}
	if err != nil {
		c.miss("events", err)
	}
	if err == nil || len(lines) > 0 {
		c.add("events.txt", []byte(strings.Join(lines, "")))
	}
}

type containerLog struct {
	pod       fleet.Key
	container string
	previous  bool
	text      string
	err       error
}

func (c *collector) addLogs(ctx context.Context, controllers []*unstructured.Unstructured) {
	if len(controllers) == 0 && c.namespace != "" && c.namespace != fluxNamespace {
		err := c.reader.List(ctx, live.Query{Kind: schema.GroupKind{Kind: "Pod"}, Namespace: fluxNamespace}, func(pod *unstructured.Unstructured) {
			controllers = append(controllers, pod)
		})
		if err != nil {
			c.miss("the controllers' logs", err)
			return
		}
	}
	var logs []*containerLog
	for _, pod := range controllers {
		for _, container := range slices.Sorted(maps.Keys(ControllerContainers(pod))) {
			logs = append(logs, &containerLog{pod: fleet.KeyOf(pod), container: container})
			if hasRestarted(pod, container) {
				logs = append(logs, &containerLog{pod: fleet.KeyOf(pod), container: container, previous: true})
			}
		}
	}
	if len(logs) == 0 {
		c.miss("the controllers' logs: found no pod of a Flux controller", nil)
	}
	live.Each(logs, func(_ int, log *containerLog) {
		log.text, log.err = c.reader.Log(ctx, log.pod, log.container, log.previous)
		log.text = c.masker.Log(log.text)
	})
	for _, log := range logs {
		file := log.container + ".log"
		if log.previous {
			file = log.container + ".previous.log"
		}
		if name := filePath("logs", log.pod.Namespace, log.pod.Name, file); log.err != nil {
			c.miss(name, log.err)
		} else {
			c.add(name, []byte(log.text))
		}
	}
}

func hasRestarted(raw *unstructured.Unstructured, container string) bool {
	pod := &corev1.Pod{}
	return runtime.DefaultUnstructuredConverter.FromUnstructured(raw.Object, pod) == nil &&
		slices.ContainsFunc(pod.Status.ContainerStatuses, func(s corev1.ContainerStatus) bool { return s.Name == container && s.RestartCount > 0 })
}
