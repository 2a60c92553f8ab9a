{{- $sources := dict
  "metrics" (dict "type" "prometheus" "isDefault" true "url" (include "monitoring.readURL" .))
  "traces" (dict "type" "jaeger" "url" (printf "http://vtsingle-%s:10428/select/jaeger" (include "monitoring.host" .)))
}}
{{- range $name, $source := $sources }}
---
apiVersion: grafana.integreatly.org/v1beta1
kind: GrafanaDatasource
metadata:
  name: {{ $name }}
spec:
  instanceSelector:
    matchLabels:
      app.kubernetes.io/instance: {{ $.Release.Name }}
  datasource:
    name: {{ $name }}
    access: proxy
    {{- toYaml $source | nindent 4 }}
{{- end }}
