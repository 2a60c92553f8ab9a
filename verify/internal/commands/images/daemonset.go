package images

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"path"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation"
	appsapply "k8s.io/client-go/applyconfigurations/apps/v1"
	coreapply "k8s.io/client-go/applyconfigurations/core/v1"
	metaapply "k8s.io/client-go/applyconfigurations/meta/v1"
)

// DefaultHelperImage holds a statically linked BusyBox, which runs inside any other image.
const DefaultHelperImage = "docker.io/library/busybox:1.37.0-musl"

const (
	helperVolume = "helper"
	helperDir    = "/.prepull"
	// BusyBox behaves as the command that it is named after.
	helperSleep = helperDir + "/sleep"
	nobody      = 65534
)

// PrePull says how to pull images ahead of time.
type PrePull struct {
	Name, Namespace string
	HelperImage     string
	PullSecrets     []string
	// HostNetwork lets the pods start on nodes that have no pod network yet.
	HostNetwork bool
	// PerImage gives each image a DaemonSet, since a kubelet pulls side by side only for different pods.
	PerImage bool
}

// Validate reports the first setting that Kubernetes would refuse.
func (p PrePull) Validate() error {
	for _, name := range []string{p.Name, p.Namespace} {
		if len(validation.IsDNS1123Label(name)) > 0 {
			return fmt.Errorf("%q is not a valid name: use at most 63 lower-case letters, digits and dashes", name)
		}
	}
	for _, name := range p.PullSecrets {
		if len(validation.IsDNS1123Subdomain(name)) > 0 {
			return fmt.Errorf("%q is not a valid name for a Secret", name)
		}
	}
	if !isReference(p.HelperImage) {
		return fmt.Errorf("%q is not a valid image reference", p.HelperImage)
	}
	return nil
}

// DaemonSets returns the manifests. A pod is Ready once its node holds all of its images.
func (p PrePull) DaemonSets(images []Image) ([]*appsapply.DaemonSetApplyConfiguration, error) {
	if len(images) == 0 {
		return nil, errors.New("no image to pull: nothing chosen holds a pod spec that could be seen")
	}
	if !p.PerImage {
		return []*appsapply.DaemonSetApplyConfiguration{p.daemonSet(p.Name, images)}, nil
	}
	var sets []*appsapply.DaemonSetApplyConfiguration
	for _, image := range images {
		sets = append(sets, p.daemonSet(nameFor(p.Name+"-", image), []Image{image}))
	}
	return sets, nil
}

func (p PrePull) daemonSet(name string, images []Image) *appsapply.DaemonSetApplyConfiguration {
	pod := coreapply.PodSpec().
		WithInitContainers(container("copy-helper", p.HelperImage, "cp", "/bin/busybox", helperSleep)).
		WithVolumes(coreapply.Volume().WithName(helperVolume).WithEmptyDir(coreapply.EmptyDirVolumeSource())).
		WithTolerations(coreapply.Toleration().WithOperator(corev1.TolerationOpExists)).
		WithNodeSelector(map[string]string{corev1.LabelOSStable: "linux"}).
		WithAutomountServiceAccountToken(false).
		WithEnableServiceLinks(false).
		// As process 1, sleep ignores SIGTERM.
		WithTerminationGracePeriodSeconds(1).
		WithSecurityContext(coreapply.PodSecurityContext().WithRunAsNonRoot(true).WithRunAsUser(nobody).WithRunAsGroup(nobody).
			WithSeccompProfile(coreapply.SeccompProfile().WithType(corev1.SeccompProfileTypeRuntimeDefault)))
	if p.HostNetwork {
		pod.WithHostNetwork(true)
	}
	for _, secret := range p.PullSecrets {
		pod.WithImagePullSecrets(coreapply.LocalObjectReference().WithName(secret))
	}
	// Ordinary containers, because one init container that cannot be pulled would hold up all after it.
	for _, image := range images {
		own := nameFor("", image)
		sleeper := container(own, image.Reference, helperSleep, "2147483647")
		if image.VolumeOnly {
			sleeper.WithImage(p.HelperImage).WithVolumeMounts(coreapply.VolumeMount().WithName(own).WithMountPath("/image"))
			pod.WithVolumes(coreapply.Volume().WithName(own).
				WithImage(coreapply.ImageVolumeSource().WithReference(image.Reference).WithPullPolicy(corev1.PullIfNotPresent)))
		}
		pod.WithContainers(sleeper)
	}

	labels := map[string]string{"app.kubernetes.io/name": name, "app.kubernetes.io/part-of": p.Name}
	return appsapply.DaemonSet(name, p.Namespace).WithLabels(labels).WithSpec(appsapply.DaemonSetSpec().
		WithSelector(metaapply.LabelSelector().WithMatchLabels(labels)).
		// A changed list reaches every node at once.
		WithUpdateStrategy(appsapply.DaemonSetUpdateStrategy().
			WithRollingUpdate(appsapply.RollingUpdateDaemonSet().WithMaxUnavailable(intstr.FromString("100%")))).
		WithTemplate(coreapply.PodTemplateSpec().WithLabels(labels).WithSpec(pod)))
}

func container(name, image string, command ...string) *coreapply.ContainerApplyConfiguration {
	return coreapply.Container().WithName(name).WithImage(image).WithImagePullPolicy(corev1.PullIfNotPresent).
		WithCommand(command...).
		// The image's own directory may be closed to this user.
		WithWorkingDir("/").
		WithVolumeMounts(coreapply.VolumeMount().WithName(helperVolume).WithMountPath(helperDir)).
		WithResources(coreapply.ResourceRequirements().WithRequests(corev1.ResourceList{
			corev1.ResourceCPU:    resource.MustParse("1m"),
			corev1.ResourceMemory: resource.MustParse("2Mi"),
		})).
		WithSecurityContext(coreapply.SecurityContext().WithAllowPrivilegeEscalation(false).WithReadOnlyRootFilesystem(true).
			WithCapabilities(coreapply.Capabilities().WithDrop("ALL")))
}

// nameFor gives a DNS label that shows the image's name, and that other images leave unchanged.
func nameFor(prefix string, image Image) string {
	base := path.Base(image.Reference)
	if end := strings.IndexAny(base, ":@"); end >= 0 {
		base = base[:end]
	}
	readable := prefix + strings.NewReplacer(".", "-", "_", "-").Replace(base)
	sum := sha256.Sum256([]byte(image.Reference))
	suffix := fmt.Sprintf("-%x", sum[:4])
	return readable[:min(len(readable), validation.DNS1123LabelMaxLength-len(suffix))] + suffix
}
