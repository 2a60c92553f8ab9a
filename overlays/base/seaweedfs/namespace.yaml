apiVersion: v1
kind: Namespace
metadata:
  name: seaweedfs
  labels:
    pod-security.kubernetes.io/enforce: baseline
