package refs

import (
	"regexp"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// serviceAddress matches NAME.NAMESPACE.svc, with what comes before it, the cluster's domain and a port.
var serviceAddress = regexp.MustCompile(`([\w}*$%-]*?)([a-z0-9-]+)\.([a-z0-9-]+)\.svc\b((?:\.[a-z][\w-]*)*)\.?(?::(\d+)\b)?`)

// shortAddress matches NAME.NAMESPACE in a URL. It could be a public domain, such as example.network, so it takes plain HTTP or a port.
var shortAddress = regexp.MustCompile(`(\w+)://([a-z0-9-]+)\.([a-z0-9-]+)(?::(\d+))?(?:[/\s"',]|$)`)

// matchesIn spares a slow pattern the lines that lack a part of every match.
func matchesIn(line, part string, pattern *regexp.Regexp) [][]string {
	if !strings.Contains(line, part) {
		return nil
	}
	return pattern.FindAllStringSubmatch(line, -1)
}

// linkAddresses reads the settings that users write: a release's values, and the objects that a Kustomization applies.
// What a chart renders is full of defaults for features that are off.
func (g *Graph) linkAddresses(item *contents.Item) {
	applier, fields, path := item.Applier, any(item.Object.Object), []any{}
	switch declared := item.Object.Declares; {
	case declared != nil && declared.Release != nil:
		applier, fields, path = declared, declared.Chart.Values, []any{"spec", "values"}
	case declared != nil, applier.Release != nil, item.GroupKind == fleet.KindCRD, item.GroupKind == fleet.KindSecret:
		return
	}
	contents.EachEnabled(fields, path, func(field fieldpath.Field) {
		// A certificate may be good for names that nothing has.
		setting := field.Text()
		if !strings.Contains(setting, ".svc") && !strings.Contains(setting, "://") ||
			slices.Contains(field.Path, any("dnsNames")) || slices.Contains(field.Path, any("commonName")) {
			return
		}
		link := func(name, namespace, port string, report catalogue.Report) {
			reference := contents.Reference{
				Kind: contents.KindService, Namespace: namespace, Name: name, Path: slices.Clone(field.Path), Holds: catalogue.HoldsNothing, Report: report,
			}
			if port != "" {
				reference.Ports = []fieldpath.Field{{Value: port, Path: reference.Path}}
			}
			g.link(&Link{Reference: reference, From: item, Applier: applier, Address: true, Setting: setting})
		}
		for line := range strings.Lines(setting) {
			line, _, _ = strings.Cut(" "+line, " #")
			for _, match := range matchesIn(line, ".svc", serviceAddress) {
				// Text before the name is a variable or a pattern, and another domain may be another cluster's.
				if match[1] == "" && (match[4] == "" || match[4] == ".cluster.local") {
					link(match[2], match[3], match[5], catalogue.ReportMissing)
				}
			}
			for _, match := range matchesIn(line, "://", shortAddress) {
				namespace := fleet.Key{GroupKind: fleet.KindNamespace, Name: match[3]}
				if (match[1] == "http" || match[4] != "") && (match[3] == "default" || len(g.Providers(applier.Target, namespace)) > 0) {
					link(match[2], match[3], match[4], catalogue.ReportMisplaced)
				}
			}
		}
	})
}
