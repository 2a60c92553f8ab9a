{{- /*
Version 0.1 of this chart rendered harbor-keys itself, and Helm would delete it along with the key
to Harbor's stored secrets. So it is rendered once more, as it is, to be marked as kept.
*/}}
{{- with lookup "v1" "Secret" .Release.Namespace "harbor-keys" }}
{{- if and .data.HARBOR_ADMIN_PASSWORD (not (dig "annotations" "helm.sh/resource-policy" "" .metadata)) }}
apiVersion: v1
kind: Secret
metadata:
  name: harbor-keys
  annotations:
    helm.sh/resource-policy: keep
data: {{ toJson .data }}
{{- end }}
{{- end }}
