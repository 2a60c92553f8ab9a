version: 1
object:
  spec:
    image: minio/minio:RELEASE.2025-04-08T15-41-24Z
    pools: [{name: pool-0, servers: 4, volumesPerServer: 1, volumeClaimTemplate: {}}]
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - {state: first-status, verdict: InProgress, status: {currentState: Waiting for MinIO TLS Certificate, availableReplicas: 0}}
      - {state: starting, verdict: InProgress, status: {currentState: Waiting for Tenant to be healthy, healthStatus: red}}
      - {state: starting, verdict: InProgress, status: {currentState: Provisioning default buckets, healthStatus: green, drivesOnline: 4}}
      - {state: healthy, verdict: Current, status: {currentState: Initialized, availableReplicas: 4}}

  - name: upgrade
    from: create
    steps:
      - {state: edit-unseen, verdict: Current, limit: the status has no generation, spec: {image: "minio/minio:RELEASE.2025-04-22T22-12-26Z"}}
      - {state: rolling, verdict: InProgress, status: {currentState: Updating MinIO Version}}
      - {state: retrying, verdict: InProgress, status: {currentState: Different versions across MinIO Pools}}
      - {state: healthy, verdict: Current, status: {currentState: Initialized}}
      - {state: degraded, verdict: InProgress, status: {healthStatus: yellow, drivesOnline: 3, drivesOffline: 1}}

  - name: change-pools
    from: create
    steps:
      - state: rolling
        verdict: InProgress
        spec:
          pools: &two
            - {name: pool-0, servers: 4, volumesPerServer: 1, volumeClaimTemplate: {}}
            - {name: pool-1, servers: 4, volumesPerServer: 1, volumeClaimTemplate: {}}
        status: {currentState: Provisioning MinIO Statefulset}
      - state: failed
        verdict: Failed
        note: a pool is removed while the other has no name
        spec: {pools: [{name: "", servers: 4, volumesPerServer: 1, volumeClaimTemplate: {}}]}
        status: {currentState: Pool Decommissioning Not Allowed}
      - {state: recovering, verdict: Failed, limit: the status has no generation, spec: {pools: *two}}

  - name: refused
    steps:
      - {state: retrying, verdict: InProgress, note: the Secret is not filled yet, status: {currentState: empty tenant credentials}}
      - {state: retrying, verdict: InProgress, status: {currentState: Tenant credentials are not set properly}}
      - {state: retrying, verdict: InProgress, status: {currentState: Another MinIO Tenant already exists in the namespace}}
      - {state: failed, verdict: Failed, status: {currentState: Statefulset not controlled by operator}}

  - name: v5
    steps:
      - {state: starting, verdict: InProgress, note: no health yet, status: {currentState: Initialized, availableReplicas: 4}}
absent:
  paused: a Tenant cannot be paused
