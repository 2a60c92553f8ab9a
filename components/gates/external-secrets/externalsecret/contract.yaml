version: 1
resource: {apiVersion: external-secrets.io/v1, kind: ExternalSecret}
role: workload
auxiliary: true
summary: Waits until the target exists and was synced from the present generation. Ready alone is also true for an old generation and for a target that is missing.
limits:
  - Every error has one reason and is retried, so a wrong key ends in a timeout.
  - A target that is not a Secret passes when the provider has no data, although nothing is made.
  - With `refreshPolicy` CreatedOnce or a `refreshInterval` of zero an edit is never synced, and the first sync counts.
operator:
  name: External Secrets Operator
  repository: https://github.com/external-secrets/external-secrets
  versions: [v0.10.4, v2.9.0]
  sources:
    - apis/externalsecrets/v1/externalsecret_types.go
    - pkg/controllers/externalsecret/externalsecret_controller.go
    - pkg/controllers/util/util.go

charts: [external-secrets]
needs: external-secrets
failWebhook: true
deletionLosesData: false
secrets:
  - nameFrom: [spec.target.name, metadata.name]
    keys:
      - {if: [spec.target.creationPolicy=Merge], more: true}
      - {if: [spec.target.template.templateFrom], from: [spec.target.template.data], more: true}
      - {if: [spec.target.template.mergePolicy=Merge, spec.dataFrom], from: [spec.target.template.data, "spec.data[].secretKey"], more: true}
      - {if: [spec.target.template.mergePolicy=Merge], from: [spec.target.template.data, "spec.data[].secretKey"]}
      - {if: [spec.target.template.data], from: [spec.target.template.data]}
      - {if: [spec.dataFrom], from: ["spec.data[].secretKey"], more: true}
      - {from: ["spec.data[].secretKey"]}
produces:
  - {kind: ConfigMap, nameFrom: [spec.target.name, metadata.name], if: [spec.target.manifest.kind=ConfigMap]}
references:
  - {path: spec.secretStoreRef.name, group: external-secrets.io, kind: SecretStore, kindAt: .kind}
  - {path: "spec.data[].sourceRef.storeRef.name", group: external-secrets.io, kind: SecretStore, kindAt: .kind}
  - {path: "spec.dataFrom[].sourceRef.storeRef.name", group: external-secrets.io, kind: SecretStore, kindAt: .kind}
  - {path: "spec.target.template.templateFrom[].configMap.name", kind: ConfigMap, keyAt: ".items[].key", holds: nothing}

status:
  syncedResourceVersion: {follows: "{metadata.generation}-hash", note: "The generation, a hyphen and a hash. Written only on success, and from v0.3."}
  refreshTime: string
  binding.name: {note: "Set when a Secret is written, and never cleared. With no data and the deletion policy Retain, Ready is true and this is empty."}
  conditions:
    type: conditions
    values:
      healthy: [Ready=True/SecretSynced, Ready=True/ResourceSynced]
      ambiguous:
        - Ready=False/SecretSyncedError
        - Ready=False/ResourceSyncedError
        - Ready=True/SecretDeleted
        - Ready=True/SecretMissing
        - Ready=True/ResourceDeleted
        - Ready=True/ResourceMissing
