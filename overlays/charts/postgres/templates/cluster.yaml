apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata:
  name: {{ .Values.name | default .Release.Name }}
spec:
  {{- /* Once KEDA owns the count, setting it here would undo KEDA's work at each upgrade. */}}
  {{- if not .Values.workingHours.enabled }}
  instances: {{ .Values.instances }}
  {{- end }}
  imageName: {{ .Values.image }}
  bootstrap:
    initdb:
      database: {{ .Values.database }}
      owner: {{ .Values.owner }}
  resources: {{ toJson .Values.resources }}
  storage:
    size: {{ .Values.size }}
    {{- with .Values.global.storageClass }}
    storageClass: {{ . }}
    {{- end }}
