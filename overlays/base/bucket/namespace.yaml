apiVersion: v1
kind: Namespace
metadata:
  name: bucket
  labels:
    pod-security.kubernetes.io/enforce: restricted
