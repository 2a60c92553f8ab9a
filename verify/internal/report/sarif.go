package report

import (
	"cmp"
	"io"
	"net/url"
	"strconv"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
)

// The part of SARIF 2.1.0 that is written.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver sarifDriver `json:"driver"`
		} `json:"tool"`
		Invocations []sarifInvocation `json:"invocations"`
		Results     []sarifResult     `json:"results"`
		ColumnKind  string            `json:"columnKind"`
	}
	sarifDriver struct {
		Name    string      `json:"name"`
		Version string      `json:"version,omitempty"`
		Rules   []sarifRule `json:"rules"`
	}
	sarifRule struct {
		ID    string    `json:"id"`
		Short sarifText `json:"shortDescription"`
		Full  sarifText `json:"fullDescription"`
		Help  sarifText `json:"help"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
	sarifInvocation struct {
		Successful    bool                `json:"executionSuccessful"`
		Notifications []sarifNotification `json:"toolExecutionNotifications"`
	}
	sarifNotification struct {
		Level   string    `json:"level"`
		Message sarifText `json:"message"`
	}
	sarifResult struct {
		RuleID       string            `json:"ruleId"`
		RuleIndex    int               `json:"ruleIndex"`
		Level        string            `json:"level"`
		Message      sarifText         `json:"message"`
		Locations    []sarifLocation   `json:"locations"`
		Fingerprints map[string]string `json:"partialFingerprints"`
		Fixes        []sarifFix        `json:"fixes,omitempty"`
		Properties   struct {
			Clusters []string `json:"clusters"`
		} `json:"properties"`
	}
	sarifLocation struct {
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region struct {
				StartLine int `json:"startLine"`
			} `json:"region"`
		} `json:"physicalLocation"`
		Logical []sarifLogicalLocation `json:"logicalLocations,omitempty"`
	}
	sarifLogicalLocation struct {
		Name string `json:"fullyQualifiedName"`
		Kind string `json:"kind"`
	}
)

// writeSARIF makes a result of each finding. What is unchecked has no line, and becomes a notification of the run.
func writeSARIF(w io.Writer, r *Report, opts Options) error {
	driver := sarifDriver{Name: "fluxgate", Version: opts.ToolVersion, Rules: []sarifRule{}}
	run := sarifRun{Results: []sarifResult{}, ColumnKind: "unicodeCodePoints"}
	paths := fromCheckout(opts.Root)
	indexes, occurrences := map[string]int{}, map[string]int{}
	for _, found := range r.Findings {
		if _, seen := indexes[found.Rule]; !seen {
			indexes[found.Rule] = len(driver.Rules)
			summary := cmp.Or(opts.Rules[found.Rule].Summary, found.Rule)
			explanation := sarifText{cmp.Or(opts.Rules[found.Rule].Explanation, summary)}
			driver.Rules = append(driver.Rules, sarifRule{ID: found.Rule, Short: sarifText{summary}, Full: explanation, Help: explanation})
		}
		result := sarifResult{
			RuleID: found.Rule, RuleIndex: indexes[found.Rule], Level: "error",
			Message:   sarifMessage(describe(found, r.Summary.Clusters)),
			Locations: []sarifLocation{sarifLocationOf(found, paths)},
			Fixes:     sarifFixes(found, paths),
		}
		if !fails(found.Severity, opts.Strict) {
			result.Level = string(found.Severity)
		}
		// Code scanning takes results with one fingerprint for one alert.
		found.Identify()
		fingerprint := found.Fingerprint
		if occurrences[fingerprint]++; occurrences[fingerprint] > 1 {
			fingerprint += ":" + strconv.Itoa(occurrences[fingerprint])
		}
		result.Fingerprints = map[string]string{"fluxgate/v1": fingerprint}
		result.Properties.Clusters = found.Clusters
		run.Results = append(run.Results, result)
	}
	invocation := sarifInvocation{Successful: true, Notifications: []sarifNotification{}}
	for _, entry := range r.Unchecked {
		text := describe(finding.Finding{Message: "Unchecked: " + entry.Reason, Fix: entry.Fix, Object: entry.Object, Clusters: entry.Clusters}, r.Summary.Clusters)
		invocation.Notifications = append(invocation.Notifications, sarifNotification{Level: "warning", Message: sarifMessage(text)})
	}
	run.Tool.Driver, run.Invocations = driver, []sarifInvocation{invocation}
	return WriteJSON(w, sarifLog{Schema: "https://json.schemastore.org/sarif-2.1.0.json", Version: "2.1.0", Runs: []sarifRun{run}})
}

// sarifLocationOf falls back on the root, because GitHub refuses a whole file for one result without a place.
func sarifLocationOf(found finding.Finding, paths pathPrefix) sarifLocation {
	var location sarifLocation
	location.Physical.Artifact.URI = (&url.URL{Path: paths.file(cmp.Or(found.File, "."))}).String()
	location.Physical.Region.StartLine = max(found.Line, 1)
	if found.Object != "" {
		location.Logical = []sarifLogicalLocation{{Name: found.Object, Kind: "resource"}}
	}
	return location
}

// sarifMessage escapes what SARIF reads as a placeholder (section 3.11.5) or as a link (3.11.6).
func sarifMessage(text string) sarifText {
	text = strings.NewReplacer("{", "{{", "}", "}}").Replace(text)
	if strings.Contains(text, "](") {
		text = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(text)
	}
	return sarifText{text}
}
