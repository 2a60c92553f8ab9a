# The groups and kinds are those whose contracts say deletionLosesData, and Kubernetes' own.
# A Namespace or a CRD is among them because its objects go with it.
apiVersion: builtin
kind: PatchTransformer
metadata: {name: never-prune}
target:
  group: (|acid.zalan.do|apiextensions.crossplane.io|apiextensions.k8s.io|cdi.kubevirt.io|ceph.rook.io|clickhouse.altinity.com|cluster.x-k8s.io|controlplane.cluster.x-k8s.io|dragonflydb.io|elasticsearch.k8s.elastic.co|etcd-operator.cozystack.io|grafana.integreatly.org|k8s.mariadb.com|kafka.strimzi.io|kubevirt.io|objectbucket.io|objectstorage.k8s.io|operator.victoriametrics.com|piraeus.io|pkg.crossplane.io|postgresql.cnpg.io|rabbitmq.com|snapshot.storage.k8s.io)
  kind: (BucketClaim|CDI|CephBlockPool|CephCluster|CephFilesystem|CephObjectStore|ClickHouseInstallation|Cluster|CompositeResourceDefinition|Configuration|CustomResourceDefinition|DataVolume|Database|Dragonfly|Elasticsearch|EtcdCluster|Grafana|Kafka|KafkaNodePool|KafkaTopic|KubeadmControlPlane|LinstorCluster|Namespace|ObjectBucketClaim|PersistentVolume|PersistentVolumeClaim|Provider|Queue|RabbitmqCluster|VLSingle|VTSingle|Vhost|VirtualMachine|VolumeSnapshot|postgresql)
  labelSelector: keep.fluxgate/data!=disabled
patch: |
  apiVersion: v1
  kind: Any
  metadata:
    name: any
    annotations:
      kustomize.toolkit.fluxcd.io/prune: disabled
---
# Opens a slot at the end of postRenderers, creating the list if need be.
apiVersion: builtin
kind: ReplacementTransformer
metadata: {name: open-slot}
replacements:
  - sourceValue: OPEN-SLOT
    targets:
      - select: {group: helm.toolkit.fluxcd.io, labelSelector: keep.fluxgate/data!=disabled}
        fieldPaths: ["spec.postRenderers.[name=OPEN-SLOT].name"]
        options: {create: true}
---
apiVersion: builtin
kind: PatchTransformer
metadata: {name: never-uninstall}
target: {group: helm.toolkit.fluxcd.io, labelSelector: keep.fluxgate/data!=disabled}
patch: |
  - op: replace
    path: /spec/postRenderers/-1
    value:
      kustomize:
        patches:
          - target:
              group: (|acid.zalan.do|apiextensions.crossplane.io|apiextensions.k8s.io|cdi.kubevirt.io|ceph.rook.io|clickhouse.altinity.com|cluster.x-k8s.io|controlplane.cluster.x-k8s.io|dragonflydb.io|elasticsearch.k8s.elastic.co|etcd-operator.cozystack.io|grafana.integreatly.org|k8s.mariadb.com|kafka.strimzi.io|kubevirt.io|objectbucket.io|objectstorage.k8s.io|operator.victoriametrics.com|piraeus.io|pkg.crossplane.io|postgresql.cnpg.io|rabbitmq.com|snapshot.storage.k8s.io)
              kind: (BucketClaim|CDI|CephBlockPool|CephCluster|CephFilesystem|CephObjectStore|ClickHouseInstallation|Cluster|CompositeResourceDefinition|Configuration|CustomResourceDefinition|DataVolume|Database|Dragonfly|Elasticsearch|EtcdCluster|Grafana|Kafka|KafkaNodePool|KafkaTopic|KubeadmControlPlane|LinstorCluster|Namespace|ObjectBucketClaim|PersistentVolume|PersistentVolumeClaim|Provider|Queue|RabbitmqCluster|VLSingle|VTSingle|Vhost|VirtualMachine|VolumeSnapshot|postgresql)
              labelSelector: keep.fluxgate/data!=disabled
            patch: |
              apiVersion: v1
              kind: Any
              metadata:
                name: any
                annotations:
                  helm.sh/resource-policy: keep
