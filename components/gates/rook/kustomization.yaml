apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
transformers:
  - wiring.yaml
  - cephblockpool/gate.yaml
  - cephcluster/gate.yaml
  - cephfilesystem/gate.yaml
  - cephobjectstore/gate.yaml
  - cephobjectstoreuser/gate.yaml
  - objectbucketclaim/gate.yaml
