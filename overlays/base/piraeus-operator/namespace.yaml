# Satellites load the DRBD module and manage the nodes' disks.
apiVersion: v1
kind: Namespace
metadata:
  name: piraeus-datastore
  labels:
    pod-security.kubernetes.io/enforce: privileged
