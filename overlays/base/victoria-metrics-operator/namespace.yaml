apiVersion: v1
kind: Namespace
metadata:
  name: victoria-metrics-system
  labels:
    pod-security.kubernetes.io/enforce: restricted
