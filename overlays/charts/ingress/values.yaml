# Routes may use any host directly under this domain.
domain: example.com
# The ClusterIssuer of the wildcard certificate.
issuer: platform-ca
replicas: 1
# The share of requests that may fail with a 5xx status before the alert fires.
errorRatio: 0.05
