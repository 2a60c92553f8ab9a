version: 1
resource: {apiVersion: postgresql.cnpg.io/v1, kind: ClusterImageCatalog}
role: configuration
summary: Lists images by PostgreSQL major version. It has no status.
operator:
  name: CloudNativePG
  repository: https://github.com/cloudnative-pg/cloudnative-pg
  versions: [v1.30.0]
  sources:
    - config/crd/bases/postgresql.cnpg.io_clusterimagecatalogs.yaml

charts: [cloudnative-pg]
needs: cloudnative-pg
failWebhook: false
deletionLosesData: false
