package status

import (
	"context"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxgate/fluxgate/verify/internal/base/redact"
	"github.com/fluxgate/fluxgate/verify/internal/commands/live"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

type storedRelease struct {
	key fleet.Key
	*live.StoredRelease
}

func (c *collector) readReleases(ctx context.Context, failing []Release, unreadable map[fleet.Key]error) []storedRelease {
	stored := make([]*live.StoredRelease, len(failing))
	failures := make([]error, len(failing))
	live.Each(failing, func(i int, release Release) {
		stored[i], failures[i] = release.Stored(ctx, c.reader)
		for _, secret := range release.Secrets {
			// The manifest may hold that Secret's values under any key.
			if err := unreadable[secret]; err != nil && failures[i] == nil {
				failures[i] = fmt.Errorf("it cannot be redacted without reading %s: %w", secret, err)
			}
		}
	})
	var releases []storedRelease
	for i, release := range failing {
		switch err := failures[i]; {
		case err == nil:
			releases = append(releases, storedRelease{release.Key, stored[i]})
		case live.IsAbsent(err):
			c.miss("the manifest of "+release.Key.String()+": Helm has stored none", nil)
		default:
			c.miss("the manifest of "+release.Key.String(), err)
		}
	}
	return releases
}

func (r storedRelease) hooks() string {
	var stream strings.Builder
	for _, hook := range r.Hooks {
		fmt.Fprintf(&stream, "---\n# Source: %s\n%s\n", oneLine(hook.Path), hook.Manifest)
	}
	return stream.String()
}

func (r storedRelease) secretValues() []string {
	values := redact.SecretValues(&unstructured.Unstructured{Object: map[string]any{"values": r.Config}})
	return append(values, redact.ManifestSecretValues(r.Manifest+"\n"+r.hooks())...)
}

func (c *collector) addRelease(release storedRelease) {
	dir := filePath("releases", release.key.Namespace, release.key.Name)
	heading := fmt.Sprintf("# Revision %d, %s\n", release.Version, oneLine(release.Info.Status))
	c.add(dir+"/manifest.yaml", []byte(heading+c.masker.Manifest(release.Manifest)))
	if len(release.Hooks) > 0 {
		c.add(dir+"/hooks.yaml", []byte(c.masker.Manifest(release.hooks())))
	}
	if len(release.Config) > 0 {
		c.addYAML(dir+"/values.yaml", c.masker.Values(release.Config))
	}
}
