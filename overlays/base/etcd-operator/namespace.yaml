# The chart sets no seccomp profile and has no value for one, which rules out restricted.
apiVersion: v1
kind: Namespace
metadata:
  name: etcd-system
  labels:
    pod-security.kubernetes.io/enforce: baseline
