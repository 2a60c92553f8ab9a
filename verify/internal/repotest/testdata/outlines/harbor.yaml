apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: harbor-jobservice}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  storageClassName: {{ .Values.persistence.persistentVolumeClaim.jobservice.jobLog.storageClass }}
