// Package lock knows what has been pulled: the lock file, which pins each remote chart and source to a digest,
// and the store that holds their content. It never touches the network.
package lock

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/Masterminds/semver/v3"
)

// Kind says how something is fetched and how it is stored.
type Kind string

const (
	// Chart is an archive from a Helm repository, over HTTP or OCI.
	Chart Kind = "chart"
	// OCIChart is an OCIRepository's layer, kept as the archive that a chartRef reads.
	OCIChart Kind = "oci-chart"
	// OCI is an OCIRepository's layer, unpacked.
	OCI Kind = "oci"
	// Git is the tree of one commit.
	Git Kind = "git"
	// File is one manifest that a kustomization names by URL.
	File Kind = "file"
	// CRD is the file in an operator's repository that defines one kind.
	CRD Kind = "crd"
	// Controller is the program in the image of one of Flux's controllers.
	Controller Kind = "controller"
)

// IsTree reports whether the content is a directory.
func (k Kind) IsTree() bool { return k == OCI || k == Git }

// Address is what the repo asks for. At most one of Range, Tag, Branch, Ref and Pin is set.
type Address struct {
	Kind  Kind   `json:"kind"`
	URL   string `json:"url"`
	Chart string `json:"chart,omitempty"`
	// Defines is the Kind.group of a CRD.
	Defines string `json:"defines,omitempty"`
	// Range is a version or a range of versions. Filter is a regular expression that tags must match first.
	Range  string `json:"range,omitempty"`
	Filter string `json:"filter,omitempty"`
	Tag    string `json:"tag,omitempty"`
	Branch string `json:"branch,omitempty"`
	// Ref is any name that Git resolves.
	Ref string `json:"ref,omitempty"`
	// Pin is a commit or a manifest digest.
	Pin string `json:"pin,omitempty"`
	// MediaType selects an OCI layer.
	MediaType  string `json:"mediaType,omitempty"`
	Submodules bool   `json:"submodules,omitempty"`
	// Insecure allows a registry over plain HTTP.
	Insecure bool `json:"insecure,omitempty"`
}

// CleanURL drops a final slash and HTTP credentials, which must reach neither the lock file nor the output.
func CleanURL(address string) string {
	if strings.Contains(address, "@") {
		if parsed, err := url.Parse(address); err == nil && parsed.User != nil {
			if parsed.Scheme == "ssh" {
				parsed.User = url.User(parsed.User.Username())
			} else {
				parsed.User = nil
			}
			address = parsed.String()
		}
	}
	return strings.TrimRight(address, "/")
}

// Location is the address without the version.
func (a Address) Location() string {
	if a.Defines != "" {
		return a.URL + " " + a.Defines
	}
	if a.Chart != "" {
		return a.URL + "/" + a.Chart
	}
	return a.URL
}

// Selector is the part of the address that picks a version. It is empty for the default.
func (a Address) Selector() string { return cmp.Or(a.Range, a.Tag, a.Branch, a.Ref, a.Pin) }

func (a Address) String() string { return strings.TrimSpace(a.Location() + " " + a.Selector()) }

// Entry pins an address.
type Entry struct {
	Address
	// Version is the chart version or the tag that was chosen.
	Version string `json:"version,omitempty"`
	// Revision is the commit or the manifest digest.
	Revision string `json:"revision,omitempty"`
	// File is the path of a CRD in its repository.
	File string `json:"file,omitempty"`
	// Digest is the SHA-256 of the content, as Digest computes it.
	Digest string `json:"digest"`
}

// Newest returns the version that source-controller picks: the one spelt as wanted, else the highest in that range.
// Of those that differ only in build metadata it takes the first. The answer is empty if there is none.
func Newest(versions []string, wanted string) (string, error) {
	for _, version := range versions {
		if version == wanted && IsVersion(version) {
			return version, nil
		}
	}
	constraint, err := semver.NewConstraint(cmp.Or(wanted, "*"))
	if err != nil {
		return "", err
	}
	var newest *semver.Version
	for _, text := range versions {
		if !IsVersion(text) {
			continue
		}
		if version, err := semver.NewVersion(text); err == nil && constraint.Check(version) && (newest == nil || version.GreaterThan(newest)) {
			newest = version
		}
	}
	if newest == nil {
		return "", nil
	}
	return newest.Original(), nil
}

// IsVersion reports whether Flux takes text for a version: all three numbers, which may start with zeros, after an optional v.
func IsVersion(text string) bool {
	_, err := semver.NewVersion(text)
	return err == nil && strings.Count(text, ".") >= 2
}

// SatisfiesRange is false for an entry that was edited by hand, or merged badly.
func (e Entry) SatisfiesRange() bool {
	if e.Range == "" || e.Range == e.Version {
		return true
	}
	newest, _ := Newest([]string{e.Version}, e.Range)
	return newest != ""
}
