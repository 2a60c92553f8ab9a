# RBAC cannot select Secrets by type, so this reads any Secret whose name is known.
# To narrow it, bind the role with a RoleBinding in each namespace that holds releases.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: fluxgate-status-secrets
rules:
  - apiGroups: [""]
    resources: [secrets]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: fluxgate-status-secrets
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: fluxgate-status-secrets}
subjects:
  - {kind: ServiceAccount, name: fluxgate-status, namespace: flux-system}
