{{- if .Values.telemetry.enabled }}
apiVersion: operator.victoriametrics.com/v1
kind: VTSingle
metadata:
  name: {{ .Release.Name }}
spec:
  useStrictSecurity: true
  resources: {{ toJson .Values.telemetry.resources }}
  retentionPeriod: {{ .Values.telemetry.retention | quote }}
  storage:
    {{- include "monitoring.claim" . | nindent 4 }}
{{- end }}
