apiVersion: cert-manager.io/v1
kind: Issuer
metadata: {name: root}
spec: {selfSigned: {}}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: webhook}
spec:
  secretName: webhook-tls
  dnsNames: [server]
  issuerRef: {name: root}
