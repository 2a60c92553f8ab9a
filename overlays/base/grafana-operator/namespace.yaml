apiVersion: v1
kind: Namespace
metadata:
  name: grafana-system
  labels:
    pod-security.kubernetes.io/enforce: restricted
