version: 1
resource: {apiVersion: traefik.io/v1alpha1, kind: Middleware}
role: configuration
summary: Configuration that Traefik reads as it runs. It has no status.
operator:
  name: Traefik
  repository: https://github.com/traefik/traefik-helm-chart
  versions: [v3.7.11]
  sources:
    - traefik/crds/traefik.io_middlewares.yaml

failWebhook: false
deletionLosesData: false
references:
  - {path: "spec.chain.middlewares[].name", group: traefik.io, kind: Middleware, namespaceAt: .namespace, holds: nothing}
  - {path: spec.basicAuth.secret, kind: Secret, holds: nothing}
