apiVersion: gateway.cozystack.io/v1alpha1
kind: TenantGateway
metadata:
  name: {{ .Release.Name }}
spec:
  apex: {{ required "set apex to the tenant's domain" .Values.apex | quote }}
  certMode: http01
  issuerName: {{ .Values.issuer }}
