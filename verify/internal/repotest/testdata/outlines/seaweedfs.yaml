apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: filer}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  storageClassName: {{ .Values.filer.data.storageClass }}
