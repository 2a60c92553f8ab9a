package cli

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"github.com/fluxgate/fluxgate/verify/internal/engine"
	"github.com/fluxgate/fluxgate/verify/internal/load/discover"
	"github.com/fluxgate/fluxgate/verify/internal/model/config"
	"github.com/fluxgate/fluxgate/verify/internal/rules"
)

func loadConfig(root string) (*config.Config, error) {
	c, err := config.Load(root)
	if err != nil {
		return nil, err
	}
	if err := c.CheckRules(slices.Sorted(maps.Keys(rules.Severities()))); err != nil {
		return nil, err
	}
	return c, c.CheckPaths(root)
}

// withConfig fills in what the flags leave open.
func withConfig(options engine.Options, c *config.Config) engine.Options {
	options.Entries = configuredEntries(options, c)
	options.Variables = overlay(c.Variables, options.Variables)
	onDisk := func(dirs map[string]string) map[string]string {
		found := map[string]string{}
		for name, dir := range dirs {
			found[name] = config.Under(options.Root, dir)
		}
		return found
	}
	options.Sources = overlay(onDisk(c.Sources), options.Sources)
	options.Charts = overlay(onDisk(c.Charts), options.Charts)
	var crds []string
	for _, dir := range c.CRDs {
		crds = append(crds, config.Under(options.Root, dir))
	}
	options.CRDs = append(crds, options.CRDs...)
	options.FluxVersion = cmp.Or(options.FluxVersion, c.FluxVersion)
	options.KubeVersion = cmp.Or(options.KubeVersion, c.KubeVersion)
	return options
}

func overlay(base, over map[string]string) map[string]string {
	merged := map[string]string{}
	maps.Copy(merged, base)
	maps.Copy(merged, over)
	return merged
}

// configuredEntries lets --entry choose among the configured entries, which keep their names and variables.
func configuredEntries(options engine.Options, c *config.Config) []discover.Entry {
	var configured []discover.Entry
	for _, entry := range c.Entries {
		variables := maps.Clone(entry.Variables)
		maps.DeleteFunc(variables, func(name, _ string) bool {
			_, given := options.Variables[name]
			return given
		})
		configured = append(configured, discover.Entry{Path: entry.Path, Name: entry.Name, Variables: variables, Reason: "listed in " + config.FileName})
	}
	if len(options.Entries) == 0 {
		return configured
	}
	var chosen []discover.Entry
	for _, given := range options.Entries {
		same := slices.DeleteFunc(slices.Clone(configured), func(entry discover.Entry) bool { return entry.Path != path.Clean(given.Path) })
		if len(same) == 0 {
			same = []discover.Entry{given}
		}
		chosen = append(chosen, same...)
	}
	return chosen
}

// filter returns the severities and ignores of the configuration, for the run that the flags describe.
func (f *repoFlags) filter(e *engine.Engine) config.Filter {
	return config.Filter{
		Severities: f.config.Severities, Ignores: f.config.Ignores,
		NotChecked: config.NotChecked{
			Everywhere: len(f.entries) > 0, Clusters: e.LeftOut(),
			Rules: rules.NotRunByVerify(f.options.Static), Static: f.options.Static,
		},
	}
}
