{{- define "monitoring.grafanaSpec" -}}
version: {{ .Values.grafana.version | quote }}
config:
  database:
    type: postgres
    host: {{ .Values.postgres.name }}-rw:5432
    name: {{ .Values.postgres.database }}
    user: {{ .Values.postgres.owner }}
    ssl_mode: require
deployment:
  spec:
    template:
      spec:
        containers:
          - name: grafana
            env:
              - name: GF_DATABASE_PASSWORD
                valueFrom:
                  secretKeyRef:
                    name: {{ .Values.postgres.name }}-app
                    key: password
{{- end }}

{{- $spec := include "monitoring.grafanaSpec" . | fromYaml }}
{{- $stamp := include "rollout-gate.annotation" $spec | fromYaml }}
{{- $_ := set $spec.deployment.spec.template "metadata" (dict "annotations" $stamp) -}}
apiVersion: grafana.integreatly.org/v1beta1
kind: Grafana
metadata:
  name: grafana
  labels:
    app.kubernetes.io/instance: {{ .Release.Name }}
spec:
  {{- toYaml $spec | nindent 2 }}
---
{{ include "rollout-gate.job" (dict
  "chart" .
  "annotation" $stamp
  "owner" (dict "apiVersion" "grafana.integreatly.org/v1beta1" "resource" "grafanas" "name" "grafana")
  "deployment" "grafana-deployment"
  "healthURL" (printf "http://grafana-service.%s.svc:3000/api/health" .Release.Namespace)
) }}
