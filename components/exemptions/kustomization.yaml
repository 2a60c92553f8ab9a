# Every exemption. Each touches only what is labelled exempt.fluxgate/NAME: enabled.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
components:
  - cdi-datavolume
  - cozystack-tenantgateway
  - keda-scaledobject
