apiVersion: v1
kind: Namespace
metadata:
  name: cdi
  labels:
    pod-security.kubernetes.io/enforce: restricted
