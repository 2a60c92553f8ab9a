apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
transformers:
  - wiring.yaml
  - cdi-datavolume/gate.yaml
  - cozystack-tenantgateway/gate.yaml
  - keda-scaledjob/gate.yaml
  - keda-scaledobject/gate.yaml
