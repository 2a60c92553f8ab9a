# Generated from the components that the test TestUmbrellaPolicyHasNotDrifted lists. Do not edit.
# Refresh with: go test ./verify/internal/repotest -update
driftDetection:
  mode: enabled
healthCheckExprs:
- apiVersion: postgresql.cnpg.io/v1
  current: status.?phase.orValue('') == 'Cluster in healthy state' && status.?readyInstances
    == optional.of(spec.instances) && status.?instances.orValue(spec.instances) ==
    spec.instances && status.?currentPrimary == status.?targetPrimary && (!has(spec.imageName)
    || status.?image.orValue(spec.imageName) == spec.imageName) && metadata.?annotations[?'cnpg.io/hibernation'].orValue('')
    != 'on' && metadata.?annotations[?'cnpg.io/reconciliationLoop'].orValue('') !=
    'disabled'
  failed: |-
    status.?phase.orValue('') in [
      'Cluster is unrecoverable and needs manual intervention',
      'Cluster is in an unrecoverable state, needs manual intervention',
      'Invalid cluster definition',
      'Cluster cannot execute instance online upgrade due to missing architecture binary',
      'Not enough disk space']
  kind: Cluster
- apiVersion: grafana.integreatly.org/v1beta1
  current: |-
    status.?stage.orValue('') == 'complete' &&
    status.?stageStatus.orValue('') == 'success' &&
    status.?version.orValue('') != '' &&
    !status.?conditions.orValue([]).exists(c,
      c.type == 'Suspended' ||
      (c.type == 'GrafanaReady' && c.?observedGeneration != optional.of(metadata.generation)))
  failed: |-
    status.?conditions.orValue([]).exists(c,
      c.type.startsWith('Invalid') && c.status == 'True' &&
      c.?observedGeneration == optional.of(metadata.generation))
  kind: Grafana
install:
  strategy:
    name: RetryOnFailure
    retryInterval: 30s
interval: 5m
maxHistory: 5
postRenderers:
- kustomize:
    patches:
    - patch: |-
        apiVersion: v1
        kind: Any
        metadata:
          name: any
          annotations:
            helm.sh/resource-policy: keep
      target:
        group: (|acid.zalan.do|apiextensions.crossplane.io|apiextensions.k8s.io|cdi.kubevirt.io|ceph.rook.io|clickhouse.altinity.com|cluster.x-k8s.io|controlplane.cluster.x-k8s.io|dragonflydb.io|elasticsearch.k8s.elastic.co|etcd-operator.cozystack.io|grafana.integreatly.org|k8s.mariadb.com|kafka.strimzi.io|kubevirt.io|objectbucket.io|objectstorage.k8s.io|operator.victoriametrics.com|piraeus.io|pkg.crossplane.io|postgresql.cnpg.io|rabbitmq.com|snapshot.storage.k8s.io)
        kind: (BucketClaim|CDI|CephBlockPool|CephCluster|CephFilesystem|CephObjectStore|ClickHouseInstallation|Cluster|CompositeResourceDefinition|Configuration|CustomResourceDefinition|DataVolume|Database|Dragonfly|Elasticsearch|EtcdCluster|Grafana|Kafka|KafkaNodePool|KafkaTopic|KubeadmControlPlane|LinstorCluster|Namespace|ObjectBucketClaim|PersistentVolume|PersistentVolumeClaim|Provider|Queue|RabbitmqCluster|VLSingle|VTSingle|Vhost|VirtualMachine|VolumeSnapshot|postgresql)
        labelSelector: keep.fluxgate/data!=disabled
timeout: 10m
upgrade:
  cleanupOnFail: false
  strategy:
    name: RetryOnFailure
    retryInterval: 30s
waitStrategy:
  name: poller
