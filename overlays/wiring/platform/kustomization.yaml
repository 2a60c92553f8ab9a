# The Flux Kustomization that applies a cluster's overlay.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - platform.yaml
  - ../alerts
replacements:
  - source:
      kind: ConfigMap
      name: site
      fieldPath: data.OVERLAY
    targets:
      - select:
          kind: Kustomization
          name: platform
        fieldPaths: [spec.path]
        options:
          delimiter: /
          index: 2
