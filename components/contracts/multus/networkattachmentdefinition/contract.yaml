version: 1
resource: {apiVersion: k8s.cni.cncf.io/v1, kind: NetworkAttachmentDefinition}
role: configuration
summary: Holds the configuration of a further pod network. It has no status.
operator:
  name: Multus
  repository: https://github.com/k8snetworkplumbingwg/network-attachment-definition-client
  versions: [v1.7.7]
  sources:
    - pkg/apis/k8s.cni.cncf.io/v1/types.go

failWebhook: false
deletionLosesData: false
