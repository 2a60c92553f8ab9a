global:
  # Empty means the default StorageClass.
  storageClass: ""
image: docker://quay.io/containerdisks/ubuntu:24.04
size: 10Gi
