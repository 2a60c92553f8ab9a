package apiserver

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"
	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apiextensionsclient "k8s.io/apiextensions-apiserver/pkg/client/clientset/clientset/typed/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
)

// InstallCRDs creates the CRDs, without their conversion webhooks, and waits until discovery lists their kinds.
// A CRD that the server refuses gives an error that wraps the server's.
func (s *Server) InstallCRDs(ctx context.Context, crds ...*apiextensionsv1.CustomResourceDefinition) error {
	return s.serve(ctx, crds, install)
}

// InstallUnlisted is InstallCRDs for a caller that needs no discovery, which is slow to start. The CRD has one version.
func (s *Server) InstallUnlisted(ctx context.Context, crd *apiextensionsv1.CustomResourceDefinition) error {
	client, err := s.crdClient()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	if err := create(ctx, client, *crd); err != nil {
		return err
	}
	return poll(ctx, func() error {
		err := client.RESTClient().Get().AbsPath("apis", crd.Spec.Group, crd.Spec.Versions[0].Name, crd.Spec.Names.Plural).Do(ctx).Error()
		// Any other failure is for the caller's own request to meet.
		if apierrors.IsNotFound(err) || apierrors.IsServiceUnavailable(err) {
			return err
		}
		return ctx.Err()
	})
}

// AwaitCRD waits until discovery lists the kind of a CRD that a client has written.
func (s *Server) AwaitCRD(ctx context.Context, crd *apiextensionsv1.CustomResourceDefinition) error {
	return s.serve(ctx, []*apiextensionsv1.CustomResourceDefinition{crd}, await)
}

type crdStep func(context.Context, *apiextensionsclient.ApiextensionsV1Client, apiextensionsv1.CustomResourceDefinition) error

func (s *Server) crdClient() (*apiextensionsclient.ApiextensionsV1Client, error) {
	config := rest.CopyConfig(s.Direct)
	config.ContentType = runtime.ContentTypeProtobuf
	return apiextensionsclient.NewForConfig(config)
}

func (s *Server) serve(ctx context.Context, crds []*apiextensionsv1.CustomResourceDefinition, step crdStep) error {
	client, err := s.crdClient()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	group, installing := errgroup.WithContext(ctx)
	for _, crd := range crds {
		group.Go(func() error {
			if err := step(installing, client, *crd); err != nil {
				return fmt.Errorf("installing the CRD %s: %w", crd.Name, err)
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return s.announce(ctx, client.RESTClient(), crds)
}

// announce lists the CRDs' groups under /apis, which is the aggregator's job in a whole server.
func (s *Server) announce(ctx context.Context, client rest.Interface, crds []*apiextensionsv1.CustomResourceDefinition) error {
	for _, crd := range crds {
		var group metav1.APIGroup
		// A CRD that serves no version has no group.
		if err := client.Get().AbsPath("apis", crd.Spec.Group).Do(ctx).Into(&group); err == nil {
			s.groups.AddGroup(group)
		} else if !apierrors.IsNotFound(err) {
			return err
		}
	}
	return nil
}

func create(ctx context.Context, client *apiextensionsclient.ApiextensionsV1Client, crd apiextensionsv1.CustomResourceDefinition) error {
	crd.Spec.Conversion = nil
	crd.ResourceVersion = ""
	_, err := client.CustomResourceDefinitions().Create(ctx, &crd, metav1.CreateOptions{})
	return err
}

func install(ctx context.Context, client *apiextensionsclient.ApiextensionsV1Client, crd apiextensionsv1.CustomResourceDefinition) error {
	if err := create(ctx, client, crd); err != nil {
		return err
	}
	return await(ctx, client, crd)
}

func await(ctx context.Context, client *apiextensionsclient.ApiextensionsV1Client, crd apiextensionsv1.CustomResourceDefinition) error {
	var conflict error
	attempts := 0
	err := poll(ctx, func() error {
		err := discovered(ctx, client.RESTClient(), &crd)
		// Reading a CRD back is costly, so its names are looked at only when the wait drags on.
		if attempts++; err != nil && attempts%50 == 0 {
			if conflict = nameConflict(ctx, client, crd.Name); conflict != nil {
				return nil //nolint:nilerr // This ends the wait, and the conflict is returned below.
			}
		}
		return err
	})
	return errors.Join(err, conflict)
}

func discovered(ctx context.Context, client rest.Interface, crd *apiextensionsv1.CustomResourceDefinition) error {
	for _, version := range crd.Spec.Versions {
		if !version.Served {
			continue
		}
		var list metav1.APIResourceList
		if err := client.Get().AbsPath("apis", crd.Spec.Group, version.Name).Do(ctx).Into(&list); err != nil {
			return err
		}
		if !slices.ContainsFunc(list.APIResources, func(r metav1.APIResource) bool { return r.Name == crd.Spec.Names.Plural }) {
			return fmt.Errorf("version %s is not served yet", version.Name)
		}
	}
	return nil
}

func nameConflict(ctx context.Context, client *apiextensionsclient.ApiextensionsV1Client, name string) error {
	live, err := client.CustomResourceDefinitions().Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	if apihelpers.IsCRDConditionFalse(live, apiextensionsv1.NamesAccepted) {
		return errors.New(apihelpers.FindCRDCondition(live, apiextensionsv1.NamesAccepted).Message)
	}
	return nil
}
