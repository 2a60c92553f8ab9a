package report

import (
	"net/url"
	"slices"

	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
)

type (
	sarifFix struct {
		Description sarifText     `json:"description"`
		Changes     []sarifChange `json:"artifactChanges"`
	}
	sarifChange struct {
		Artifact struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Replacements []sarifReplacement `json:"replacements"`
	}
	sarifReplacement struct {
		Deleted  sarifRegion `json:"deletedRegion"`
		Inserted sarifText   `json:"insertedContent"`
	}
	sarifRegion struct {
		StartLine   int `json:"startLine"`
		StartColumn int `json:"startColumn"`
		EndLine     int `json:"endLine"`
		EndColumn   int `json:"endColumn"`
	}
)

// sarifFixes gives a finding's edits as one fix. SARIF cannot copy a directory, so the description asks for that.
func sarifFixes(found finding.Finding, paths pathPrefix) []sarifFix {
	description := "The edits that `fluxgate fix` makes."
	var changes []sarifChange
	index := map[string]int{}
	for _, edit := range found.Edits {
		if edit.Add != "" {
			description += " Also run `fluxgate add " + edit.Add + "`, which copies " + edit.File + "."
			continue
		}
		if _, known := index[edit.File]; !known {
			index[edit.File], changes = len(changes), append(changes, sarifChange{})
		}
		change := &changes[index[edit.File]]
		change.Artifact.URI = (&url.URL{Path: paths.file(edit.File)}).String()
		region := sarifRegion{edit.StartLine, edit.StartColumn, edit.EndLine, edit.EndColumn}
		change.Replacements = append(change.Replacements, sarifReplacement{region, sarifText{edit.Text}})
	}
	if len(changes) == 0 {
		return nil
	}
	return []sarifFix{{sarifMessage(description), changes}}
}

// mendable says how many of the findings have edits, and is empty if none has.
func mendable(findings []finding.Finding) string {
	count := len(slices.DeleteFunc(slices.Clone(findings), func(found finding.Finding) bool { return len(found.Edits) == 0 }))
	if count == 0 {
		return ""
	}
	return "`fluxgate fix` would mend " + text.Count(count, "finding") + ", less any whose edit turns out to do harm."
}
