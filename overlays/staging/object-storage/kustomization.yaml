# The releases that need COSI's CRDs.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../../base/seaweedfs
  - ../../base/harbor
components:
  - ../../linstor-volumes
  - ../../../components/timing/production
  - ../../../components/retry-on-failure
  - ../../../components/keep-data
  - ../../../components/drift-detection
  - ../../../components/gates/cnpg
  - ../../../components/gates/cosi
  - ../../../components/gates/external-secrets/externalsecret
  - ../../../components/gates/gateway-api/httproute
  - ../../../components/needs
patches:
  - path: values.yaml
