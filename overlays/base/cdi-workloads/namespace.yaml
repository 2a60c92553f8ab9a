# The operator's chart writes this name into its manifests.
apiVersion: v1
kind: Namespace
metadata:
  name: cozy-kubevirt-cdi
  labels:
    pod-security.kubernetes.io/enforce: baseline
