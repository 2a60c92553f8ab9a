{{- if .Values.telemetry.enabled }}
apiVersion: operator.victoriametrics.com/v1
kind: VLCluster
metadata:
  name: {{ .Release.Name }}
spec:
  useStrictSecurity: true
  vlinsert:
    {{- include "monitoring.workload" . | nindent 4 }}
  vlselect:
    {{- include "monitoring.workload" . | nindent 4 }}
  vlstorage:
    {{- include "monitoring.workload" . | nindent 4 }}
    retentionPeriod: {{ .Values.telemetry.retention | quote }}
    storage:
      volumeClaimTemplate:
        spec:
          {{- include "monitoring.claim" . | nindent 10 }}
{{- end }}
