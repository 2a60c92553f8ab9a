{{- /* Harbor's encryption key must have exactly 16 characters. The braces are external-secrets' to fill in. */}}
{{- $secrets := dict
  "harbor-admin" (dict "length" 32 "data" (dict "HARBOR_ADMIN_PASSWORD" "{{ .password }}"))
  "harbor-generated-key" (dict "length" 16 "data" (dict "secretKey" "{{ .password }}"))
  "harbor-registry-auth" (dict "length" 32 "data" (dict
    "REGISTRY_PASSWD" "{{ .password }}"
    "REGISTRY_HTPASSWD" "{{ htpasswd \"harbor_registry_user\" .password }}"))
}}
{{- range $name, $secret := $secrets }}
---
apiVersion: generators.external-secrets.io/v1alpha1
kind: Password
metadata:
  name: {{ $name }}
spec:
  length: {{ $secret.length }}
  symbols: 0
  noUpper: false
  allowRepeat: true
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata:
  name: {{ $name }}
spec:
  refreshPolicy: CreatedOnce
  target:
    name: {{ $name }}
    # The Secret outlives this object, and one that exists already is never written.
    creationPolicy: Orphan
    immutable: true
    template:
      data: {{ toJson $secret.data }}
  dataFrom:
    - sourceRef:
        generatorRef:
          apiVersion: generators.external-secrets.io/v1alpha1
          kind: Password
          name: {{ $name }}
{{- end }}
