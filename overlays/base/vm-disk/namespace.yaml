apiVersion: v1
kind: Namespace
metadata:
  name: vm-disk
  labels:
    pod-security.kubernetes.io/enforce: restricted
