package lock

import (
	"cmp"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	sourcev1 "github.com/fluxcd/source-controller/api/v1"
)

// OfChart addresses a chart in a Helm repository, whose URL may be oci://.
func OfChart(repository, chart, version string, insecure bool) Address {
	return Address{Kind: Chart, URL: CleanURL(repository), Chart: chart, Range: cmp.Or(version, "*"), Insecure: insecure}
}

// OfGitRepository keeps the one field of spec.ref that source-controller obeys.
func OfGitRepository(spec sourcev1.GitRepositorySpec) Address {
	address := Address{Kind: Git, URL: CleanURL(spec.URL), Submodules: spec.RecurseSubmodules}
	switch ref := cmp.Or(spec.Reference, &sourcev1.GitRepositoryRef{}); {
	case ref.Commit != "":
		address.Pin = ref.Commit
	case ref.Name != "":
		address.Ref = ref.Name
	case ref.SemVer != "":
		address.Range = ref.SemVer
	case ref.Tag != "":
		address.Tag = ref.Tag
	default:
		address.Branch = cmp.Or(ref.Branch, "master")
	}
	return address
}

// OfOCIRepository keeps the one field of spec.ref that source-controller obeys. kind is OCI or OCIChart.
func OfOCIRepository(kind Kind, spec sourcev1.OCIRepositorySpec) Address {
	address := Address{Kind: kind, URL: CleanURL(spec.URL), Insecure: spec.Insecure}
	if spec.LayerSelector != nil {
		address.MediaType = spec.LayerSelector.MediaType
	}
	switch ref := cmp.Or(spec.Reference, &sourcev1.OCIRepositoryRef{}); {
	case ref.Digest != "":
		address.Pin = ref.Digest
	case ref.SemVer != "":
		address.Range, address.Filter = ref.SemVer, ref.SemverFilter
	default:
		address.Tag = cmp.Or(ref.Tag, "latest")
	}
	return address
}

var (
	remoteHost   = regexp.MustCompile(`(?i)^(?:(?:https?|ssh)://[^/]+/|[\w.-]+@[^/:]+[:/])`)
	manifestName = regexp.MustCompile(`(?i)\.(ya?ml|json)$`)
)

// OfRemoteBase addresses a remote entry of a kustomization, and returns its directory within the repository.
// It is false for a form that cannot be pulled, such as file://.
func OfRemoteBase(reference string) (address Address, dir string, ok bool) {
	location, rawQuery, _ := strings.Cut(strings.TrimPrefix(reference, "git::"), "?")
	query, _ := url.ParseQuery(rawQuery)
	ref := cmp.Or(query.Get("ref"), query.Get("version"))
	if rest, isGitHub := strings.CutPrefix(location, "github.com"); isGitHub && rest != "" {
		location = "https://github.com/" + rest[1:]
	}
	host := remoteHost.FindString(location)
	if host == "" {
		return Address{}, "", false
	}
	rest := location[len(host):]
	// kustomize tries a URL as a file first, and as a repository if that gives no manifests.
	isRepository := ref != "" || strings.Contains(rest, "//") || strings.Contains(rest+"/", ".git/")
	if strings.HasPrefix(host, "http") && !isRepository && (manifestName.MatchString(rest) || !strings.Contains(rest, "/")) {
		return Address{Kind: File, URL: CleanURL(reference)}, "", true
	}
	repository, dir := splitRepository(rest)
	if dir = path.Clean("./" + dir); !filepath.IsLocal(dir) {
		return Address{}, "", false
	}
	submodules, err := strconv.ParseBool(query.Get("submodules"))
	return Address{Kind: Git, URL: CleanURL(host + repository), Ref: cmp.Or(ref, "HEAD"), Submodules: submodules || err != nil}, dir, true
}

// splitRepository finds where the repository's path ends: at a marker, else after an owner and a name.
func splitRepository(location string) (repository, dir string) {
	if project, rest, isAzure := strings.Cut(location, "_git/"); isAzure {
		name, dir, _ := strings.Cut(rest, "/")
		return project + "_git/" + name, dir
	}
	if repository, dir, marked := strings.Cut(location, "//"); marked {
		return repository, dir
	}
	if repository, dir, marked := strings.Cut(location+"/", ".git/"); marked {
		return repository + ".git", dir
	}
	segments := strings.SplitN(location, "/", 3)
	if len(segments) < 3 {
		return location, ""
	}
	return segments[0] + "/" + segments[1], segments[2]
}
