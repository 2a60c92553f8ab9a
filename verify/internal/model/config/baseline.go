package config

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
)

const (
	// BaselineName is the baseline's usual name. It is JSON because Flux would try to apply a YAML file.
	BaselineName = ".fluxgate-baseline.json"
	// BaselineVersion is the version of its format.
	BaselineVersion = 1
)

// Baseline lists the findings that a repo had when it took up the verifier.
type Baseline struct {
	Version  int             `json:"version"`
	Findings []BaselineEntry `json:"findings"`
	// File and each entry's Line are set on reading, for findings to point at.
	File string `json:"file,omitempty"`
}

// BaselineEntry hides one finding in each of its clusters.
type BaselineEntry struct {
	identity
	Clusters []string `json:"clusters"`
	Line     int      `json:"line,omitempty"`
}

// identity is a finding without what unrelated edits change: lines, and the file where an object names it better.
type identity struct {
	Rule    string `json:"rule"`
	Object  string `json:"object,omitempty"`
	File    string `json:"file,omitempty"`
	Message string `json:"message"`
}

// identifier returns the function that gives a finding's identity.
func identifier() func(finding.Finding) identity {
	lineNumber := regexp.MustCompile(`(\.(?:ya?ml|json|tpl|txt|env):|\blines? )\d+(:\d+)?`)
	return func(found finding.Finding) identity {
		id := identity{Rule: found.Rule, Object: found.Object, Message: lineNumber.ReplaceAllString(strings.ToValidUTF8(found.Message, "?"), "${1}N")}
		if found.Object == "" {
			id.File = found.File
		}
		return id
	}
}

// ReadBaseline reads the baseline at path. Messages and findings call it shown.
func ReadBaseline(path, shown string) (*Baseline, error) {
	data, err := readFile(path, shown)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the baseline %s cannot be read (--write-baseline makes one): %w", shown, fs.ErrNotExist)
	} else if err != nil {
		return nil, err
	}
	return parseBaseline(yamlfile.ToUTF8(data), shown)
}

func parseBaseline(data []byte, shown string) (*Baseline, error) {
	damaged := func(offset int64, cause string) error {
		line := 1 + bytes.Count(data[:min(offset, int64(len(data)))], []byte("\n"))
		return errorAt(shown, line, "this is not a baseline that fluxgate wrote: %s", cause)
	}
	baseline := &Baseline{}
	err := json.Unmarshal(data, baseline)
	if baseline.Version > BaselineVersion {
		return nil, errorAt(shown, 1, "version %d is newer than this fluxgate reads (%d): upgrade fluxgate", baseline.Version, BaselineVersion)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, damaged(syntax.Offset, syntax.Error())
	}
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, damaged(mistyped.Offset, "a JSON "+mistyped.Value+" does not belong here")
	}
	// A JSON report has the same two keys, and would pass for a baseline if other keys were let through.
	strict := json.NewDecoder(bytes.NewReader(data))
	strict.DisallowUnknownFields()
	if err := strict.Decode(new(Baseline)); err != nil {
		return nil, damaged(0, strings.TrimPrefix(err.Error(), "json: "))
	}
	if baseline.Version != BaselineVersion {
		return nil, damaged(0, "it has no version")
	}

	baseline.File = shown
	// Within a string the quotes are escaped, so each match is an entry's own key.
	keys := regexp.MustCompile(`"rule"\s*:`).FindAllIndex(data, -1)
	line, offset := 1, 0
	for i := range baseline.Findings {
		if i < len(keys) {
			line, offset = line+bytes.Count(data[offset:keys[i][0]], []byte("\n")), keys[i][0]
		}
		baseline.Findings[i].Line = line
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

// Without returns the baseline less the entries that a cluster's findings use up.
func (b *Baseline) Without(findings map[string][]finding.Finding) *Baseline {
	if b == nil {
		return nil
	}
	counts, identify := b.counts(), identifier()
	for cluster, all := range findings {
		for _, found := range all {
			counts[occurrence{identify(found), cluster}]--
		}
	}
	rest := baselineOf(counts)
	rest.File = b.File
	return rest
}

// baselineOf lists the occurrences in one fixed order, so that the same findings always give the same file.
func baselineOf(counts map[occurrence]int) *Baseline {
	sorted := slices.SortedFunc(maps.Keys(counts), func(a, b occurrence) int {
		return cmp.Or(cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Object, b.Object), cmp.Compare(a.File, b.File),
			cmp.Compare(a.Message, b.Message), cmp.Compare(a.cluster, b.cluster))
	})
	baseline := &Baseline{Version: BaselineVersion, Findings: []BaselineEntry{}}
	first := 0
	for i, seen := range sorted {
		if i == 0 || seen.identity != sorted[i-1].identity || sorted[i-1].cluster == "" {
			first = len(baseline.Findings)
		}
		for n := range counts[seen] {
			if first+n == len(baseline.Findings) {
				baseline.Findings = append(baseline.Findings, BaselineEntry{identity: seen.identity, Clusters: []string{}})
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
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(b); err != nil {
		return err
	}
	return os.WriteFile(path, out.Bytes(), 0o644)
}
