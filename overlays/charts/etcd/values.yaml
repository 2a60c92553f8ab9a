global:
  # Empty means the default StorageClass.
  storageClass: ""
version: 3.6.11
replicas: 1
size: 1Gi
# Past this the operator gives up for good. Keep it just under the release's timeout.
progressDeadlineSeconds: 1680
