{{- $name := .Values.name | default .Release.Name -}}
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata:
  name: {{ $name }}
spec:
  {{- /* Left to KEDA, it would start at 1 and pass the gate. The price: an upgrade resets it until KEDA next looks. */}}
  instances: {{ .Values.instances }}
  imageName: {{ .Values.global.postgresImage }}
  bootstrap:
    {{- if .Values.backup.restoreFrom }}
    recovery:
      source: backup
    {{- else }}
    initdb:
    {{- end }}
      database: {{ .Values.database }}
      owner: {{ .Values.owner }}
  {{- with .Values.backup.restoreFrom }}
  externalClusters:
    - name: backup
      plugin:
        name: barman-cloud.cloudnative-pg.io
        parameters:
          barmanObjectName: {{ $name }}
          serverName: {{ quote . }}
  {{- end }}
  {{- if .Values.global.backup.bucket }}
  plugins:
    - name: barman-cloud.cloudnative-pg.io
      isWALArchiver: true
      parameters:
        barmanObjectName: {{ $name }}
        serverName: {{ quote .Values.backup.folder }}
  {{- end }}
  resources: {{ toJson .Values.resources }}
  storage:
    size: {{ .Values.size }}
    {{- with .Values.global.storageClass }}
    storageClass: {{ . }}
    {{- end }}
