package config

import (
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
)

// Ignore hides the findings that match all of its fields. In Object, File and Cluster, * stands for any text.
type Ignore struct {
	Rule    string `json:"rule,omitempty"`
	Object  string `json:"object,omitempty"`
	File    string `json:"file,omitempty"`
	Cluster string `json:"cluster,omitempty"`
	Reason  string `json:"reason,omitempty"`
	Line    int    `json:"line" decode:"-"`
}

func (i Ignore) matches(found finding.Finding, cluster string) bool {
	return (i.Rule == "" || i.Rule == found.Rule) && matches(i.Object, found.Object) && matches(i.Cluster, cluster) &&
		(matches(i.File, found.File) || matches(i.File+"/*", found.File))
}

// subject describes what the ignore selects.
func (i Ignore) subject() string {
	var parts []string
	for _, field := range [][2]string{{"rule", i.Rule}, {"object", i.Object}, {"file", i.File}, {"cluster", i.Cluster}} {
		if field[1] != "" {
			parts = append(parts, field[0]+" "+field[1])
		}
	}
	return strings.Join(parts, ", ")
}

// matches lets a field that the ignore leaves out fit anything.
func matches(pattern, value string) bool { return pattern == "" || text.Glob(pattern, value) }
