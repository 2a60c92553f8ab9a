apiVersion: cert-manager.io/v1
kind: ClusterIssuer
metadata:
  name: self-signed
spec:
  selfSigned: {}
---
# A ClusterIssuer reads its Secret from cert-manager's namespace, so install the chart there.
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: platform-ca
spec:
  isCA: true
  commonName: platform-ca
  secretName: platform-ca
  duration: 87600h
  privateKey:
    algorithm: ECDSA
    rotationPolicy: Never
  issuerRef:
    kind: ClusterIssuer
    name: self-signed
---
apiVersion: cert-manager.io/v1
kind: ClusterIssuer
metadata:
  name: platform-ca
spec:
  ca:
    secretName: platform-ca
