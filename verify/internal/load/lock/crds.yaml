# Where each operator keeps its CRDs: a file of a GitHub repository at a release tag. {plural} stands for the value under kinds.
- group: barmancloud.cnpg.io
  repository: cloudnative-pg/plugin-barman-cloud
  tag: v0.14.0
  file: config/crd/bases/barmancloud.cnpg.io_objectstores.yaml
  kinds: {ObjectStore: objectstores}
- group: bitnami.com
  repository: bitnami-labs/sealed-secrets
  tag: v0.36.6
  file: helm/sealed-secrets/crds/bitnami.com_sealedsecrets.yaml
  kinds: {SealedSecret: sealedsecrets}
- group: ceph.rook.io
  repository: rook/rook
  tag: v1.20.6
  file: deploy/examples/crds.yaml
  kinds: {CephBlockPool: cephblockpools, CephBlockPoolRadosNamespace: cephblockpoolradosnamespaces,
    CephBucketNotification: cephbucketnotifications, CephBucketTopic: cephbuckettopics, CephCOSIDriver: cephcosidrivers,
    CephClient: cephclients, CephCluster: cephclusters, CephFilesystem: cephfilesystems,
    CephFilesystemMirror: cephfilesystemmirrors, CephFilesystemSubVolumeGroup: cephfilesystemsubvolumegroups, CephNFS: cephnfses,
    CephNVMeOFGateway: cephnvmeofgateways, CephObjectRealm: cephobjectrealms, CephObjectStore: cephobjectstores,
    CephObjectStoreAccount: cephobjectstoreaccounts, CephObjectStoreUser: cephobjectstoreusers, CephObjectZone: cephobjectzones,
    CephObjectZoneGroup: cephobjectzonegroups, CephRBDMirror: cephrbdmirrors}
- group: cert-manager.io
  repository: cert-manager/cert-manager
  tag: v1.21.1
  file: deploy/crds/cert-manager.io_{plural}.yaml
  kinds: {Certificate: certificates, CertificateRequest: certificaterequests, ClusterIssuer: clusterissuers, Issuer: issuers}
- group: cilium.io
  repository: cilium/cilium
  tag: v1.18.2
  file: pkg/k8s/apis/cilium.io/client/crds/v2/{plural}.yaml
  kinds: {CiliumBGPAdvertisement: ciliumbgpadvertisements, CiliumBGPClusterConfig: ciliumbgpclusterconfigs,
    CiliumBGPPeerConfig: ciliumbgppeerconfigs, CiliumCIDRGroup: ciliumcidrgroups,
    CiliumClusterwideNetworkPolicy: ciliumclusterwidenetworkpolicies, CiliumEgressGatewayPolicy: ciliumegressgatewaypolicies,
    CiliumEnvoyConfig: ciliumenvoyconfigs, CiliumLoadBalancerIPPool: ciliumloadbalancerippools,
    CiliumLocalRedirectPolicy: ciliumlocalredirectpolicies, CiliumNetworkPolicy: ciliumnetworkpolicies}
- group: cilium.io
  repository: cilium/cilium
  tag: v1.18.2
  file: pkg/k8s/apis/cilium.io/client/crds/v2alpha1/ciliuml2announcementpolicies.yaml
  kinds: {CiliumL2AnnouncementPolicy: ciliuml2announcementpolicies}
- group: dragonflydb.io
  repository: dragonflydb/dragonfly-operator
  tag: v1.6.1
  file: config/crd/bases/dragonflydb.io_dragonflies.yaml
  kinds: {Dragonfly: dragonflies}
- group: external-secrets.io
  repository: external-secrets/external-secrets
  tag: v2.9.0
  file: config/crds/bases/external-secrets.io_{plural}.yaml
  kinds: {ClusterExternalSecret: clusterexternalsecrets, ClusterPushSecret: clusterpushsecrets,
    ClusterSecretStore: clustersecretstores, ExternalSecret: externalsecrets, PushSecret: pushsecrets, SecretStore: secretstores}
- group: externaldns.k8s.io
  repository: kubernetes-sigs/external-dns
  tag: v0.22.0
  file: config/crd/standard/{plural}.externaldns.k8s.io.yaml
  kinds: {DNSEndpoint: dnsendpoints, DNSRecord: dnsrecords}
- group: gateway.envoyproxy.io
  repository: envoyproxy/gateway
  tag: v1.9.0
  file: charts/gateway-helm/charts/crds/crds/generated/gateway.envoyproxy.io_{plural}.yaml
  kinds: {Backend: backends, BackendTrafficPolicy: backendtrafficpolicies, ClientTrafficPolicy: clienttrafficpolicies,
    EnvoyExtensionPolicy: envoyextensionpolicies, EnvoyPatchPolicy: envoypatchpolicies, EnvoyProxy: envoyproxies,
    HTTPRouteFilter: httproutefilters, SecurityPolicy: securitypolicies}
- group: gateway.networking.k8s.io
  repository: kubernetes-sigs/gateway-api
  tag: v1.6.1
  file: config/crd/experimental/gateway.networking.k8s.io_{plural}.yaml
  kinds: {BackendTLSPolicy: backendtlspolicies, GRPCRoute: grpcroutes, Gateway: gateways, GatewayClass: gatewayclasses,
    HTTPRoute: httproutes, ListenerSet: listenersets, ReferenceGrant: referencegrants, TCPRoute: tcproutes, TLSRoute: tlsroutes,
    UDPRoute: udproutes}
- group: generators.external-secrets.io
  repository: external-secrets/external-secrets
  tag: v2.9.0
  file: config/crds/bases/generators.external-secrets.io_{plural}.yaml
  kinds: {ACRAccessToken: acraccesstokens,
    BeyondtrustWorkloadCredentialsDynamicSecret: beyondtrustworkloadcredentialsdynamicsecrets,
    CloudsmithAccessToken: cloudsmithaccesstokens, ClusterGenerator: clustergenerators,
    ECRAuthorizationToken: ecrauthorizationtokens, Fake: fakes, GCRAccessToken: gcraccesstokens, GeneratorState: generatorstates,
    GithubAccessToken: githubaccesstokens, GitlabDeployToken: gitlabdeploytokens, Grafana: grafanas, MFA: mfas,
    Password: passwords, QuayAccessToken: quayaccesstokens, SSHKey: sshkeys, STSSessionToken: stssessiontokens, UUID: uuids,
    VaultDynamicSecret: vaultdynamicsecrets, Webhook: webhooks}
- group: grafana.integreatly.org
  repository: grafana/grafana-operator
  tag: v5.24.0
  file: config/crd/bases/grafana.integreatly.org_{plural}.yaml
  kinds: {Grafana: grafanas, GrafanaAlertRuleGroup: grafanaalertrulegroups, GrafanaContactPoint: grafanacontactpoints,
    GrafanaDashboard: grafanadashboards, GrafanaDatasource: grafanadatasources, GrafanaFolder: grafanafolders,
    GrafanaLibraryPanel: grafanalibrarypanels, GrafanaManifest: grafanamanifests, GrafanaMuteTiming: grafanamutetimings,
    GrafanaNotificationPolicy: grafananotificationpolicies, GrafanaNotificationPolicyRoute: grafananotificationpolicyroutes,
    GrafanaNotificationTemplate: grafananotificationtemplates, GrafanaServiceAccount: grafanaserviceaccounts}
- group: k8s.cni.cncf.io
  repository: k8snetworkplumbingwg/network-attachment-definition-client
  tag: v1.7.7
  file: artifacts/networks-crd.yaml
  kinds: {NetworkAttachmentDefinition: network-attachment-definitions}
- group: keda.sh
  repository: kedacore/keda
  tag: v2.20.2
  file: config/crd/bases/keda.sh_{plural}.yaml
  kinds: {ClusterTriggerAuthentication: clustertriggerauthentications, ScaledJob: scaledjobs, ScaledObject: scaledobjects,
    TriggerAuthentication: triggerauthentications}
- group: kyverno.io
  repository: kyverno/kyverno
  tag: v1.19.0
  file: config/crds/kyverno/kyverno.io_{plural}.yaml
  kinds: {CleanupPolicy: cleanuppolicies, ClusterCleanupPolicy: clustercleanuppolicies, ClusterPolicy: clusterpolicies,
    GlobalContextEntry: globalcontextentries, Policy: policies, PolicyException: policyexceptions, UpdateRequest: updaterequests}
- group: metallb.io
  repository: metallb/metallb
  tag: v0.16.1
  file: config/crd/bases/metallb.io_{plural}.yaml
  kinds: {BFDProfile: bfdprofiles, BGPAdvertisement: bgpadvertisements, BGPPeer: bgppeers, Community: communities,
    ConfigurationState: configurationstates, IPAddressPool: ipaddresspools, L2Advertisement: l2advertisements,
    ServiceBGPStatus: servicebgpstatuses, ServiceL2Status: servicel2statuses}
- group: monitoring.coreos.com
  repository: prometheus-operator/prometheus-operator
  tag: v0.93.0
  file: example/prometheus-operator-crd/monitoring.coreos.com_{plural}.yaml
  kinds: {Alertmanager: alertmanagers, AlertmanagerConfig: alertmanagerconfigs, PodMonitor: podmonitors, Probe: probes,
    Prometheus: prometheuses, PrometheusAgent: prometheusagents, PrometheusRule: prometheusrules, ScrapeConfig: scrapeconfigs,
    ServiceMonitor: servicemonitors, ThanosRuler: thanosrulers}
- group: nfd.k8s-sigs.io
  repository: kubernetes-sigs/node-feature-discovery
  tag: v0.19.0
  file: deployment/base/nfd-crds/nfd-api-crds.yaml
  kinds: {NodeFeature: nodefeatures, NodeFeatureGroup: nodefeaturegroups, NodeFeatureRule: nodefeaturerules}
- group: objectbucket.io
  repository: rook/rook
  tag: v1.20.6
  file: deploy/examples/crds.yaml
  kinds: {ObjectBucket: objectbuckets, ObjectBucketClaim: objectbucketclaims}
- group: observability.giantswarm.io
  repository: giantswarm/silence-operator
  tag: v0.21.0
  file: config/crd/bases/observability.giantswarm.io_silences.yaml
  kinds: {Silence: silences}
- group: postgresql.cnpg.io
  repository: cloudnative-pg/cloudnative-pg
  tag: v1.30.0
  file: config/crd/bases/postgresql.cnpg.io_{plural}.yaml
  kinds: {Backup: backups, Cluster: clusters, ClusterImageCatalog: clusterimagecatalogs, Database: databases,
    DatabaseRole: databaseroles, FailoverQuorum: failoverquorums, ImageCatalog: imagecatalogs, Pooler: poolers,
    Publication: publications, ScheduledBackup: scheduledbackups, Subscription: subscriptions}
- group: snapshot.storage.k8s.io
  repository: kubernetes-csi/external-snapshotter
  tag: v8.6.0
  file: client/config/crd/snapshot.storage.k8s.io_{plural}.yaml
  kinds: {VolumeSnapshot: volumesnapshots, VolumeSnapshotClass: volumesnapshotclasses,
    VolumeSnapshotContent: volumesnapshotcontents}
- group: traefik.io
  repository: traefik/traefik-helm-chart
  tag: v41.3.0
  file: traefik/crds/traefik.io_{plural}.yaml
  kinds: {IngressRoute: ingressroutes, IngressRouteTCP: ingressroutetcps, IngressRouteUDP: ingressrouteudps,
    Middleware: middlewares, MiddlewareTCP: middlewaretcps, ServersTransport: serverstransports,
    ServersTransportTCP: serverstransporttcps, TLSOption: tlsoptions, TLSStore: tlsstores, TraefikService: traefikservices}
- group: trust.cert-manager.io
  repository: cert-manager/trust-manager
  tag: v0.24.0
  file: deploy/crds/trust.cert-manager.io_bundles.yaml
  kinds: {Bundle: bundles}
- group: tuppr.home-operations.com
  repository: home-operations/tuppr
  tag: 0.5.0
  file: config/crd/bases/tuppr.home-operations.com_{plural}.yaml
  kinds: {KubernetesUpgrade: kubernetesupgrades, TalosUpgrade: talosupgrades}
- group: volsync.backube
  repository: backube/volsync
  tag: v0.16.0
  file: config/crd/bases/volsync.backube_{plural}.yaml
  kinds: {ReplicationDestination: replicationdestinations, ReplicationSource: replicationsources}
