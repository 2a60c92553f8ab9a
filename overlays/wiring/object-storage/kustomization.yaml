# The Flux Kustomization for the releases that need COSI's CRDs.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - object-storage.yaml
replacements:
  - source:
      kind: ConfigMap
      name: site
      fieldPath: data.OVERLAY
    targets:
      - select:
          kind: Kustomization
          name: object-storage
        fieldPaths: [spec.path]
        options:
          delimiter: /
          index: 2
