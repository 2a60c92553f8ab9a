package live

import (
	"context"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"

	"github.com/fluxgate/fluxgate/verify/internal/base/memo"
)

// kinds remembers discovery documents by path. client-go's mappers ask every group at once and take
// a group that fails for one that does not exist, which would read as "not installed".
type kinds = memo.Map[string, discovered]

// discovered is either a list of groups or a list of resources.
type discovered struct {
	Groups    []metav1.APIGroup    `json:"groups"`
	Resources []metav1.APIResource `json:"resources"`
	err       error
}

func (c *Client) discover(ctx context.Context, at string) (discovered, error) {
	document := c.kinds.Get(at, func() (document discovered) {
		body, err := c.read(ctx, c.rest.Get().AbsPath(at))
		if document.err = err; err == nil && json.Unmarshal(body, &document) != nil {
			document.err = fmt.Errorf("the answer to %s is not that of a Kubernetes API server", at)
		}
		return document
	})
	return document, document.err
}

// groups returns each group's versions, the preferred one first.
func (c *Client) groups(ctx context.Context) (map[string][]string, error) {
	document, err := c.discover(ctx, "/apis")
	if err != nil {
		return nil, err
	}
	groups := map[string][]string{"": {"v1"}}
	for _, group := range document.Groups {
		versions := []string{group.PreferredVersion.Version}
		for _, version := range group.Versions {
			if version.Version != versions[0] {
				versions = append(versions, version.Version)
			}
		}
		groups[group.Name] = versions
	}
	return groups, nil
}

// search returns the first resource of a group that matches, or nil.
func (c *Client) search(ctx context.Context, group string, versions []string, matches func(metav1.APIResource) bool) (*metav1.APIResource, error) {
	for _, version := range versions {
		at := path.Join("/apis", group, version)
		if group == "" {
			at = path.Join("/api", version)
		}
		document, err := c.discover(ctx, at)
		if apierrors.IsNotFound(err) {
			continue
		} else if err != nil {
			return nil, fmt.Errorf("discovering %s: %w", at, err)
		}
		for _, resource := range document.Resources {
			if !strings.Contains(resource.Name, "/") && matches(resource) {
				resource.Group, resource.Version = group, version
				return &resource, nil
			}
		}
	}
	return nil, nil
}

func (c *Client) resource(ctx context.Context, kind schema.GroupKind, namespace string) (dynamic.ResourceInterface, error) {
	groups, err := c.groups(ctx)
	if err != nil {
		return nil, err
	}
	found, err := c.search(ctx, kind.Group, groups[kind.Group], func(r metav1.APIResource) bool { return r.Kind == kind.Kind })
	if err != nil {
		return nil, err
	} else if found == nil {
		return nil, &NotServedError{Kind: kind}
	}
	resource := c.dynamic.Resource(schema.GroupVersionResource{Group: found.Group, Version: found.Version, Resource: found.Name})
	if found.Namespaced {
		return resource.Namespace(namespace), nil
	}
	return resource, nil
}

// KindsNamed returns the kinds that a name as kubectl takes it may mean: a kind, a plural or a
// short name, in any case, and optionally followed by a dot and the group. It finds at least one, or fails.
func (c *Client) KindsNamed(ctx context.Context, name string) ([]schema.GroupKind, error) {
	groups, err := c.groups(ctx)
	if err != nil {
		return nil, err
	}
	short, wantedGroup, _ := strings.Cut(strings.ToLower(name), ".")
	var names []string
	for group, versions := range groups {
		version, rest, _ := strings.Cut(wantedGroup, ".")
		if wantedGroup == "" || group == wantedGroup || group == rest && slices.Contains(versions, version) {
			names = append(names, group)
		}
	}
	slices.Sort(names)

	found := make([]*metav1.APIResource, len(names))
	failures := make([]error, len(names))
	Each(names, func(i int, group string) {
		found[i], failures[i] = c.search(ctx, group, groups[group], func(r metav1.APIResource) bool {
			return strings.EqualFold(r.Kind, short) || r.Name == short || r.SingularName == short || slices.Contains(r.ShortNames, short)
		})
	})
	var matches []schema.GroupKind
	for _, resource := range found {
		if resource != nil {
			matches = append(matches, schema.GroupKind{Group: resource.Group, Kind: resource.Kind})
		}
	}
	if len(matches) > 0 {
		return matches, nil
	}
	for _, failure := range failures {
		if failure != nil {
			return nil, fmt.Errorf("found no kind named %q, but not every group answered: %w", name, failure)
		}
	}
	return nil, fmt.Errorf("the server has no kind named %q", name)
}
