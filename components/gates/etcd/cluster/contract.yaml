version: 1
resource: {apiVersion: etcd-operator.cozystack.io/v1alpha2, kind: EtcdCluster}
role: workload
summary: Waits until every member is ready and the operator has reached the present spec. Fails on a missed deadline, on missing cert-manager and on rejected credentials.
limits:
  - An edit that misses the progress deadline fails, although the members may still turn ready afterwards.
  - Completion counts ready members only, so it does not show that they run a new version or new resources.
operator:
  name: etcd-operator
  repository: https://github.com/cozystack/etcd-operator
  versions: [v0.5.4]
  sources:
    - api/v1alpha2/etcdcluster_types.go
    - controllers/etcdcluster_controller.go

charts: [etcd-operator]
needs: etcd-operator
failWebhook: false
deletionLosesData: true
references:
  - {path: spec.storage.storageClassName, group: storage.k8s.io, kind: StorageClass}
  - {path: spec.tls.client.certManager.serverIssuerRef.name, group: cert-manager.io, kind: Issuer, kindAt: spec.tls.client.certManager.serverIssuerRef.kind}
  - {path: spec.tls.peer.certManager.issuerRef.name, group: cert-manager.io, kind: Issuer, kindAt: spec.tls.peer.certManager.issuerRef.kind}
atRest:
  - {path: [spec, replicas], value: "0", meaning: scaled to zero}

status:
  readyMembers: {type: integer, follows: spec.replicas, note: Left out while zero.}
  brokenMembers: {type: integer, constant: 0, unless: [spec.storage.medium=Memory]}
  clusterID: string
  clusterToken: string
  authEnabled: boolean
  selector: string
  progressDeadline: string
  observed: {type: object, follows: spec, note: The spec being worked towards. A new one is adopted only when this one is reached.}
  conditions:
    type: conditions
    observedGeneration: true
    note: There is no Ready. Each condition is stamped on its own, so their generations can differ.
    values:
      healthy:
        - Available=True/QuorumHealthy
        - Degraded=False/QuorumHealthy
        - Progressing=False/Reconciled
      transient:
        - Available=True/ClusterDiscovered
        - Available=False/ClusterUnreachable
        - Progressing=True/InitialSnapshot
        - Progressing=True/WaitingForSeed
        - Progressing=True/SpecChanged
        - Progressing=True/RetryAfterDeadline
      ambiguous:
        - Available=True/QuorumAvailable
        - Available=False/QuorumLost
        - Degraded=True/MembersUnhealthy
        - Degraded=True/QuorumLost
      terminal:
        - Available=False/BootstrapFailed
        - Available=False/DeadlineExceeded
        - Available=False/CertManagerNotInstalled
        - Available=False/AuthRequiredNotConfigured
        - Available=False/AuthCredentialsRejected
        - Progressing=False/BootstrapFailed
        - Progressing=False/DeadlineExceeded
        - Degraded=True/AuthRequiredNotConfigured
        - Degraded=True/AuthCredentialsRejected
      paused: [Available=False/Paused, Degraded=False/Paused, Progressing=False/Paused]
