package apiserver

import (
	"context"
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	schedulingv1 "k8s.io/kubernetes/pkg/apis/scheduling/v1"
	"k8s.io/kubernetes/plugin/pkg/auth/authorizer/rbac/bootstrappolicy"
	"k8s.io/utils/ptr"
)

const pollInterval = 5 * time.Millisecond

func defaultNamespaces() []string {
	return []string{metav1.NamespaceDefault, metav1.NamespaceSystem, metav1.NamespacePublic, corev1.NamespaceNodeLease}
}

// bootstrap creates what a new cluster holds.
func (s *Server) bootstrap(ctx context.Context, options Options) error {
	client, err := kubernetes.NewForConfig(s.Direct)
	if err != nil {
		return err
	}
	// A repo may hold the ServiceCIDR named kubernetes, whose ranges cannot change.
	ranges := &networkingv1.ServiceCIDR{
		ObjectMeta: metav1.ObjectMeta{Name: "fluxgate-embedded"},
		Spec:       networkingv1.ServiceCIDRSpec{CIDRs: []string{ServiceRangeV4, ServiceRangeV6}},
	}
	if _, err := client.NetworkingV1().ServiceCIDRs().Create(ctx, ranges, metav1.CreateOptions{}); err != nil {
		return err
	}
	if options.Bare {
		return nil
	}
	if err := createDefaults(ctx, client); err != nil {
		return err
	}
	return s.AwaitServices(ctx)
}

// AwaitServices waits until the server can allocate a Service's address, a tenth of a second after its start.
// Start has done that, unless the server is Bare.
func (s *Server) AwaitServices(ctx context.Context) error {
	client, err := corev1client.NewForConfig(s.Direct)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	probe := &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{Name: "probe"},
		Spec:       corev1.ServiceSpec{Ports: []corev1.ServicePort{{Port: 80}}, IPFamilyPolicy: ptr.To(corev1.IPFamilyPolicyRequireDualStack)},
	}
	return poll(ctx, func() error {
		_, err := client.Services(metav1.NamespaceDefault).Create(ctx, probe, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}})
		return err
	})
}

func createDefaults(ctx context.Context, client kubernetes.Interface) error {
	var failures []error
	for _, name := range defaultNamespaces() {
		_, err := client.CoreV1().Namespaces().Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}}, metav1.CreateOptions{})
		failures = append(failures, err)
	}
	for _, class := range schedulingv1.SystemPriorityClasses() {
		_, err := client.SchedulingV1().PriorityClasses().Create(ctx, class.DeepCopy(), metav1.CreateOptions{})
		failures = append(failures, err)
	}
	for _, role := range bootstrappolicy.ClusterRoles() {
		_, err := client.RbacV1().ClusterRoles().Create(ctx, &role, metav1.CreateOptions{})
		failures = append(failures, err)
	}
	for _, binding := range bootstrappolicy.ClusterRoleBindings() {
		_, err := client.RbacV1().ClusterRoleBindings().Create(ctx, &binding, metav1.CreateOptions{})
		failures = append(failures, err)
	}
	return errors.Join(failures...)
}

// poll calls try until it succeeds. When the context ends first, the error says what was still wrong.
func poll(ctx context.Context, try func() error) error {
	for {
		err := try()
		if err == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("%w: %w", ctx.Err(), err)
		case <-time.After(pollInterval):
		}
	}
}
