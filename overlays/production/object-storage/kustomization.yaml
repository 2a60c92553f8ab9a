# The releases that need COSI's CRDs.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../../base/seaweedfs
  - ../../base/bucket
  - ../../base/harbor
components:
  - ../../linstor-volumes
  - ../../../components/timing/production
  - ../../../components/retry-on-failure
  - ../../../components/gates/cnpg
  - ../../../components/gates/cosi
  - ../../../components/needs
patches:
  - path: values.yaml
