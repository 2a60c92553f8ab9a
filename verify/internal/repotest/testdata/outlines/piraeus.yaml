apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: webhook}
spec:
  secretName: webhook-tls
  dnsNames: [server]
  issuerRef: {{ toJson .Values.tls.certManagerIssuerRef }}
