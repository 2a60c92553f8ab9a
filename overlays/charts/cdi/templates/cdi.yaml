apiVersion: cdi.kubevirt.io/v1beta1
kind: CDI
metadata:
  name: cdi
spec:
  # Deleting this object would otherwise delete every DataVolume.
  uninstallStrategy: BlockUninstallIfWorkloadsExist
  config:
    featureGates:
      - HonorWaitForFirstConsumer
