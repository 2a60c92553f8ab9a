# CDI publishes no chart. Cozystack wraps its release manifest in one.
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata:
  name: cozystack
  namespace: cdi
spec:
  interval: 24h
  timeout: 5m
  url: https://github.com/cozystack/cozystack
  ref:
    tag: ${COZYSTACK_VERSION}
  sparseCheckout:
    - packages/system/kubevirt-cdi-operator
