apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: piraeus-operator
  namespace: piraeus-datastore
  labels:
    gate.fluxgate/cert-manager-certificate: enabled
    needs.fluxgate/cert-manager: enabled
spec:
  chartRef:
    kind: OCIRepository
    name: piraeus
  dependsOn:
    - name: issuers
      namespace: cert-manager
  values:
    installCRDs: true
    tls:
      autogenerate: false
      certManagerIssuerRef:
        kind: ClusterIssuer
        name: self-signed
