package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/redact"
	"github.com/fluxgate/fluxgate/verify/internal/base/stored"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
)

const (
	// BaselineName is the baseline's usual name. It is JSON because Flux would try to apply a YAML file.
	BaselineName = ".fluxgate-baseline.json"
	// BaselineVersion is the version of its format. Version 1 has no fingerprints.
	BaselineVersion = 2
)

// Baseline lists the findings that a repo had when it took up the verifier.
type Baseline struct {
	Version  int             `json:"version"`
	Findings []BaselineEntry `json:"findings,omitzero"`
	// File and each entry's Line are set on reading, for findings to point at.
	File string `json:"file,omitempty" decode:"-"`
}

// BaselineEntry hides one finding in each of its clusters.
type BaselineEntry struct {
	identity
	// Message is for whoever reads the file. Nothing is matched on it.
	Message  string   `json:"message"`
	Clusters []string `json:"clusters,omitzero"`
	Line     int      `json:"line,omitempty" decode:"-"`
}

// identity is a finding without its wording and lines.
type identity struct {
	Rule   string `json:"rule"`
	Object string `json:"object,omitempty"`
	File   string `json:"file,omitempty"`
	// Fingerprint is empty in an entry from version 1, which hides every finding of its rule on its object.
	Fingerprint string `json:"fingerprint,omitempty"`
}

func identityOf(found finding.Finding) identity {
	found.Identify()
	object, file := found.Subject()
	return identity{found.Rule, object, file, found.Fingerprint}
}

// ReadBaseline reads the baseline at path. Messages and findings call it shown.
func ReadBaseline(path, shown string) (*Baseline, error) {
	data, err := stored.Read(path, shown)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the baseline %s cannot be read (--write-baseline makes one): %w", shown, fs.ErrNotExist)
	} else if err != nil {
		return nil, err
	}
	return parseBaseline(data, shown)
}

var baselineFormat = stored.Format{Version: BaselineVersion, Remedy: "this is not a baseline that fluxgate wrote: restore it from Git"}

func parseBaseline(data []byte, shown string) (*Baseline, error) {
	baseline := &Baseline{File: shown}
	document, err := baselineFormat.Parse(shown, data, baseline)
	if err != nil {
		return nil, err
	}
	for i, entry := range yamlfile.Items(document.Root, "findings") {
		baseline.Findings[i].Line = yamlfile.Get(entry, "rule").Line
	}
	return baseline, nil
}

// occurrence is a finding in one cluster.
type occurrence struct {
	identity
	cluster string
}

// clustersOr lets a finding that names no cluster be handled as one that names a nameless cluster.
func clustersOr(clusters []string) []string {
	if len(clusters) == 0 {
		return []string{""}
	}
	return clusters
}

// named undoes clustersOr.
func named(clusters ...string) []string {
	return slices.DeleteFunc(clusters, func(cluster string) bool { return cluster == "" })
}

// counts says how many times each finding is accepted. A nil Baseline accepts none.
func (b *Baseline) counts() map[occurrence]int {
	counts := map[occurrence]int{}
	if b == nil {
		return counts
	}
	for _, entry := range b.Findings {
		for _, cluster := range clustersOr(entry.Clusters) {
			counts[occurrence{entry.identity, cluster}]++
		}
	}
	return counts
}

// allowance is what a baseline has left to hide.
type allowance struct {
	unspent map[occurrence]int
	// broad holds the entries without a fingerprint. No finding uses one up, since a message may have been split in two.
	broad map[occurrence]bool
	// masked lists those of them in whose object a name was taken for a secret.
	masked []occurrence
}

func (b *Baseline) allowance() allowance {
	a := allowance{unspent: b.counts(), broad: map[occurrence]bool{}}
	for seen := range a.unspent {
		if seen.Fingerprint == "" {
			a.broad[seen] = true
			if strings.Contains(seen.Object, redact.Mask) {
				a.masked = append(a.masked, seen)
			}
		}
	}
	return a
}

// spend reports whether the baseline hides the finding in a cluster.
func (a allowance) spend(id identity, cluster string) (hidden bool) {
	seen := occurrence{id, cluster}
	if a.unspent[seen] > 0 {
		a.unspent[seen]--
		return true
	}
	seen.Fingerprint = ""
	if a.broad[seen] {
		delete(a.unspent, seen)
		return true
	}
	for _, entry := range a.masked {
		if entry.Rule == id.Rule && entry.cluster == cluster && text.Glob(strings.ReplaceAll(entry.Object, redact.Mask, "*"), id.Object) {
			delete(a.unspent, entry)
			hidden = true
		}
	}
	return hidden
}

// Without returns the baseline less the entries that a cluster's findings use up.
func (b *Baseline) Without(findings map[string][]finding.Finding) *Baseline {
	if b == nil {
		return nil
	}
	left := b.allowance()
	for cluster, all := range findings {
		for _, found := range all {
			left.spend(identityOf(found), cluster)
		}
	}
	rest := baselineOf(left.unspent, b.messages())
	rest.File = b.File
	return rest
}

func (b *Baseline) messages() map[identity]string {
	messages := map[identity]string{}
	if b != nil {
		for _, entry := range slices.Backward(b.Findings) {
			messages[entry.identity] = entry.Message
		}
	}
	return messages
}

// baselineOf lists the occurrences in one fixed order, so that the same findings always give the same file.
func baselineOf(counts map[occurrence]int, messages map[identity]string) *Baseline {
	sorted := slices.SortedFunc(maps.Keys(counts), func(a, b occurrence) int {
		return cmp.Or(cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Object, b.Object), cmp.Compare(a.File, b.File),
			cmp.Compare(a.Fingerprint, b.Fingerprint), cmp.Compare(a.cluster, b.cluster))
	})
	baseline := &Baseline{Version: BaselineVersion, Findings: []BaselineEntry{}}
	first := 0
	for i, seen := range sorted {
		if i == 0 || seen.identity != sorted[i-1].identity || sorted[i-1].cluster == "" {
			first = len(baseline.Findings)
		}
		for n := range counts[seen] {
			if first+n == len(baseline.Findings) {
				baseline.Findings = append(baseline.Findings, BaselineEntry{identity: seen.identity, Message: messages[seen.identity], Clusters: []string{}})
			}
			if entry := &baseline.Findings[first+n]; seen.cluster != "" {
				entry.Clusters = append(entry.Clusters, seen.cluster)
			}
		}
	}
	return baseline
}

// Write saves the baseline.
func (b *Baseline) Write(path string) error {
	// A link in a repo could lead anywhere.
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("the baseline %s is not a regular file", path)
	}
	return stored.WriteJSON(path, b)
}
