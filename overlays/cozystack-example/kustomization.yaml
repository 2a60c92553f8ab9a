# Prerequisite: Cozystack. It provides the TenantGateway CRD, its controller and the
# tenant-root namespace. No cluster here runs Cozystack, so none uses this overlay.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - gateway.yaml
components:
  - ../../components/timing/production
  - ../../components/retry-on-failure
  - ../../components/exemptions/cozystack-tenantgateway
