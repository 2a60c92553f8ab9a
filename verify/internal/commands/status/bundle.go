package status

import (
	"bytes"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/fluxgate/fluxgate/verify/internal/base/redact"
	"github.com/fluxgate/fluxgate/verify/internal/commands/live"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	words "github.com/fluxgate/fluxgate/verify/internal/report"
)

// BundleDeadline bounds gathering as a whole, so that a server which has stopped answering still yields a bundle.
const BundleDeadline = 5 * time.Minute

// File is one file of a bundle. Path is relative, with forward slashes.
type File struct {
	Path string
	Data []byte
}

// Bundle is redacted and ready to write.
type Bundle struct {
	Files []File
	// Missing says what could not be gathered, and why. summary.txt ends with it.
	Missing []string
	// Report is the diagnosis, with the further secrets that gathering met masked too.
	Report *Report
}

type collector struct {
	Bundle
	reader    live.Reader
	namespace string
	masker    *redact.Masker
}

// CollectBundle reads the rest of the evidence for a report. A read that fails costs only its own file.
func CollectBundle(ctx context.Context, reader live.Reader, report *Report, namespace string) *Bundle {
	c := &collector{reader: reader, namespace: namespace}
	evidence := report.Evidence

	// A value met in one place must be masked in all, so everything that can hold one is read first.
	values, unreadable := SecretValues(ctx, reader, evidence.Secrets)
	releases := c.readReleases(ctx, evidence.Failing, unreadable)
	for _, object := range slices.Concat(evidence.Flux, evidence.Unhealthy) {
		values = append(values, redact.SecretValues(object)...)
	}
	for _, release := range releases {
		values = append(values, release.secretValues()...)
	}
	c.masker = redact.NewMasker(values)

	c.addObjects("flux", evidence.Flux)
	c.addObjects("unhealthy", evidence.Unhealthy)
	c.addEvents(ctx)
	c.addLogs(ctx, evidence.Controllers)
	for _, release := range releases {
		c.addRelease(release)
	}
	if len(unreadable) > 0 {
		c.miss(fmt.Sprintf("full masking: %d of the Secrets that feed Flux could not be read, so their values are masked only where they look sensitive", len(unreadable)), nil)
	}
	c.addSummary(report.Masked(c.masker))
	return &c.Bundle
}

func (c *collector) add(name string, data []byte) { c.Files = append(c.Files, File{name, data}) }

func (c *collector) miss(what string, err error) {
	if err != nil {
		what += ": " + err.Error()
	}
	c.Missing = append(c.Missing, oneLine(c.masker.Text(what)))
}

func (c *collector) addYAML(name string, value any) {
	data, err := yaml.Marshal(value)
	if err != nil {
		c.miss(name, err)
		return
	}
	c.add(name, data)
}

func (c *collector) addObjects(dir string, objects []*unstructured.Unstructured) {
	for _, object := range objects {
		key := fleet.KeyOf(object)
		c.addYAML(filePath(dir, key.GroupKind.String(), key.Namespace, key.Name+".yaml"), c.masker.Object(object).Object)
	}
}

// addSummary puts the summary first, so that it leads the archive.
func (c *collector) addSummary(report *Report) {
	c.Report = report
	var text, asJSON bytes.Buffer
	fmt.Fprintf(&text, "fluxgate status at %s\n\n", report.Time.Format(timeLayout))
	_ = report.WriteText(&text, false)
	if len(c.Missing) > 0 {
		text.WriteString("\nNot in this bundle:\n")
		for _, missing := range c.Missing {
			text.WriteString("  " + missing + "\n")
		}
	}
	_ = report.WriteJSON(&asJSON)
	c.Files = append([]File{{"summary.txt", text.Bytes()}, {"status.json", asJSON.Bytes()}}, c.Files...)
}

// filePath joins names from the cluster into a path that stays inside the bundle, and that
// every file system and artifact store accepts. Empty names are left out.
func filePath(names ...string) string {
	for i, name := range names {
		name = strings.Map(func(r rune) rune {
			if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '-' || r == '.' {
				return r
			}
			return '_'
		}, name)
		if strings.HasPrefix(name, ".") {
			name = "_" + name
		}
		// An object's name may be longer than a file's, and differs from its siblings' at the end.
		if len(name) > 200 {
			name = name[:100] + "_" + name[len(name)-99:]
		}
		names[i] = name
	}
	return path.Join(names...)
}

func oneLine(text string) string { return words.Printable(strings.Join(strings.Fields(text), " ")) }
