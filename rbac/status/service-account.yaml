apiVersion: v1
kind: ServiceAccount
metadata:
  name: fluxgate-status
  namespace: flux-system
