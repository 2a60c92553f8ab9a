# The platform applies these, so the tenant cannot lift them.
apiVersion: v1
kind: ResourceQuota
metadata:
  name: limits
  namespace: tenant
spec:
  hard:
    pods: "50"
    requests.storage: 100Gi
---
# A HelmRelease that names no account is applied with helm-controller's own rights, which are all.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: tenant-account
spec:
  matchConstraints:
    resourceRules:
      - apiGroups: [helm.toolkit.fluxcd.io]
        apiVersions: ["*"]
        resources: [helmreleases]
        operations: [CREATE, UPDATE]
  validations:
    # The second half lets Flux go on with a release from before this policy until it is upgraded.
    - expression: >-
        object.spec.?serviceAccountName == optional.of('tenant') ||
        (oldObject != null && object.spec == oldObject.spec)
      message: a tenant's HelmRelease must set serviceAccountName to tenant
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: tenant-account
spec:
  policyName: tenant-account
  validationActions: [Deny]
  matchResources:
    namespaceSelector:
      matchLabels:
        kubernetes.io/metadata.name: tenant
