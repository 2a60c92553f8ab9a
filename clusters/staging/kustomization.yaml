apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  # Without this line, a bootstrapped cluster would prune Flux.
  - flux-system
  - site.yaml
  - versions.yaml
components:
  - ../../overlays/wiring/platform
  - ../../overlays/wiring/object-storage
