{{/* The fields that every telemetry workload shares. */}}
{{- define "monitoring.workload" -}}
replicaCount: {{ .Values.telemetry.replicas }}
resources: {{ toJson .Values.telemetry.resources }}
{{- end }}

{{- define "monitoring.claim" -}}
accessModes: [ReadWriteOnce]
resources:
  requests:
    storage: {{ .Values.telemetry.size }}
{{- with .Values.global.storageClass }}
storageClassName: {{ . }}
{{- end }}
{{- end }}

{{/* What follows the component's name in the host of a telemetry Service. */}}
{{- define "monitoring.host" -}}
{{ .Values.telemetry.release | default .Release.Name }}.{{ .Values.telemetry.namespace | default .Release.Namespace }}.svc
{{- end }}

{{- define "monitoring.readURL" -}}
http://vmselect-{{ include "monitoring.host" . }}:8481/select/0/prometheus
{{- end }}

{{- define "monitoring.writeURL" -}}
http://vminsert-{{ include "monitoring.host" . }}:8480/insert/0/prometheus
{{- end }}
