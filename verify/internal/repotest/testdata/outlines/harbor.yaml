apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: harbor-jobservice}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  storageClassName: {{ .Values.persistence.persistentVolumeClaim.jobservice.jobLog.storageClass }}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: harbor}
spec:
  parentRefs: {{ toJson .Values.expose.route.parentRefs }}
  rules: [{}]
