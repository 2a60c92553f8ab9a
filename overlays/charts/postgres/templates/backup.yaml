{{- if .Values.global.backup.bucket }}
{{- $name := .Values.name | default .Release.Name }}
apiVersion: barmancloud.cnpg.io/v1
kind: ObjectStore
metadata:
  name: {{ $name }}
spec:
  retentionPolicy: {{ .Values.backup.retention }}
  configuration:
    endpointURL: {{ .Values.global.backup.endpoint }}
    destinationPath: s3://{{ .Values.global.backup.bucket }}/{{ .Release.Namespace }}/{{ $name }}
    s3Credentials:
      accessKeyId:
        name: backup-credentials
        key: AWS_ACCESS_KEY_ID
      secretAccessKey:
        name: backup-credentials
        key: AWS_SECRET_ACCESS_KEY
    wal:
      compression: gzip
---
apiVersion: postgresql.cnpg.io/v1
kind: ScheduledBackup
metadata:
  name: {{ $name }}
spec:
  schedule: {{ quote .Values.backup.schedule }}
  immediate: true
  cluster:
    name: {{ $name }}
  method: plugin
  pluginConfiguration:
    name: barman-cloud.cloudnative-pg.io
{{- end }}
