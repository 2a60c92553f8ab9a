version: 1
resource: {apiVersion: traefik.io/v1alpha1, kind: IngressRouteTCP}
role: configuration
summary: Configuration that Traefik reads as it runs. It has no status.
operator:
  name: Traefik
  repository: https://github.com/traefik/traefik
  versions: [v3.7.9]
  sources:
    - docs/content/reference/dynamic-configuration/traefik.io_ingressroutetcps.yaml

failWebhook: false
deletionLosesData: false
