{{- /* Harbor cannot read what it has encrypted with another key, so the first one stays for good. */}}
{{- $existing := (lookup "v1" "Secret" .Release.Namespace "harbor-keys").data -}}
apiVersion: v1
kind: Secret
metadata:
  name: harbor-keys
  annotations:
    helm.sh/resource-policy: keep
{{- if $existing }}
data: {{ toJson $existing }}
{{- else }}
data:
  secretKey: {{ required "give secretKey through valuesFrom" .Values.secretKey | b64enc }}
{{- end }}
