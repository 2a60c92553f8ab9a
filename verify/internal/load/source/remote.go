package source

import (
	"regexp"
	"strings"
)

var remoteReference = regexp.MustCompile(`(?i)^(git::|gh:|ssh://|https?://|file://|github\.com[:/]|[a-z][a-z0-9-]*@[^/]+[:/])`)

// IsRemote reports whether kustomize would fetch a resource entry instead of reading it from disk.
func IsRemote(reference string) bool { return remoteReference.MatchString(reference) }

var urlDecoration = regexp.MustCompile(`^([a-z+]+://)?([^@/]+@)?([^:/]+)(:\d+/|[:/])?`)

// CanonicalURL reduces the HTTPS, SSH and scp spellings of a repository's address to one.
func CanonicalURL(url string) string {
	url = urlDecoration.ReplaceAllString(strings.ToLower(strings.TrimSpace(url)), "$3/")
	return strings.TrimSuffix(strings.TrimRight(url, "/"), ".git")
}
