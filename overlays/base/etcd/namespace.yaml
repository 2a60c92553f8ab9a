apiVersion: v1
kind: Namespace
metadata:
  name: etcd
  labels:
    pod-security.kubernetes.io/enforce: restricted
