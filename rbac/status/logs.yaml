# Only --bundle reads logs, and only those of Flux's controllers.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: fluxgate-status-logs
  namespace: flux-system
rules:
  - apiGroups: [""]
    resources: [pods/log]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: fluxgate-status-logs
  namespace: flux-system
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: fluxgate-status-logs}
subjects:
  - {kind: ServiceAccount, name: fluxgate-status, namespace: flux-system}
