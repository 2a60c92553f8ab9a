version: 1
resource: {apiVersion: traefik.io/v1alpha1, kind: IngressRoute}
role: configuration
summary: Configuration that Traefik reads as it runs. It has no status.
operator:
  name: Traefik
  repository: https://github.com/traefik/traefik-helm-chart
  versions: [v3.7.11]
  sources:
    - traefik/crds/traefik.io_ingressroutes.yaml

failWebhook: false
deletionLosesData: false
references:
  - {path: "spec.routes[].services[].name", kind: Service, kindAt: .kind, namespaceAt: .namespace, portAt: [.port], holds: nothing}
  - {path: "spec.routes[].middlewares[].name", group: traefik.io, kind: Middleware, namespaceAt: .namespace, holds: nothing}
  - {path: spec.tls.secretName, kind: Secret, holds: nothing, report: misspelt}
