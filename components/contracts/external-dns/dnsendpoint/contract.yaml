version: 1
resource: {apiVersion: externaldns.k8s.io/v1alpha1, kind: DNSEndpoint}
role: configuration
summary: Holds DNS records. Its status only says that they were read, which Flux checks by itself.
operator:
  name: ExternalDNS
  repository: https://github.com/kubernetes-sigs/external-dns
  versions: [v0.22.0]
  sources:
    - config/crd/standard/dnsendpoints.externaldns.k8s.io.yaml

failWebhook: false
deletionLosesData: false

status:
  observedGeneration: integer
