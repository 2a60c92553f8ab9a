{{- if .Values.telemetry.enabled }}
apiVersion: operator.victoriametrics.com/v1beta1
kind: VMAlertmanager
metadata:
  name: {{ .Release.Name }}
spec:
  useStrictSecurity: true
  {{- include "monitoring.workload" . | nindent 2 }}
  # Further receivers come from VMAlertmanagerConfig objects in any namespace.
  selectAllByDefault: true
  {{- with .Values.alerting.webhookURL }}
  configRawYaml: |
    route:
      receiver: webhook
    receivers:
      - name: webhook
        webhook_configs:
          - url: {{ quote . }}
  {{- end }}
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
