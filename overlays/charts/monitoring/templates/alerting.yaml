{{- if .Values.telemetry.enabled }}
apiVersion: operator.victoriametrics.com/v1beta1
kind: VMAlertmanager
metadata:
  name: {{ .Release.Name }}
spec:
  useStrictSecurity: true
  {{- include "monitoring.workload" . | nindent 2 }}
  # Receivers come from VMAlertmanagerConfig objects in any namespace.
  selectAllByDefault: true
---
apiVersion: operator.victoriametrics.com/v1beta1
kind: VMAlert
metadata:
  name: {{ .Release.Name }}
spec:
  useStrictSecurity: true
  {{- include "monitoring.workload" . | nindent 2 }}
  selectAllByDefault: true
  datasource:
    url: {{ include "monitoring.readURL" . }}
  remoteRead:
    url: {{ include "monitoring.readURL" . }}
  remoteWrite:
    url: {{ include "monitoring.writeURL" . }}
  # Alertmanager's replicas each need every alert.
  notifiers:
    {{- range until (int .Values.telemetry.replicas) }}
    - url: http://vmalertmanager-{{ $.Release.Name }}-{{ . }}.vmalertmanager-{{ include "monitoring.host" $ }}:9093
    {{- end }}
{{- end }}
