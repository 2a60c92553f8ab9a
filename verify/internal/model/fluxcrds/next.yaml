# What Flux 2.10 adds to the generated CRDs. Its API modules need a newer Go than this project's, so no CRD can be generated from them.
# Read from helm-controller/api v1.7.3, source-watcher/api v2.3.1, notification-controller/api v1.10.2 and image-automation-controller/api v1.3.0.
#
# An entry adds a field (schema), values of a field (values), the spec of another kind (specOf), an API version (version), or lifts
# the need for some fields (optional). In a path, * is any list item.
HelmRelease:
  - path: spec.chart.kind
    schema: {type: string, enum: [HelmChart, OCIRepository]}
  - path: spec.chart.spec
    specOf: OCIRepository
    optional: [chart, sourceRef]
    with: spec.chart.kind
  - path: spec.chart
    rules:
      - rule: "self.?kind.orValue('') == 'OCIRepository' ? has(self.spec.url) : !has(self.spec.url)"
        message: "spec.url and kind: OCIRepository need each other"
      - rule: self.?kind.orValue('') == 'OCIRepository' || has(self.spec.chart) && has(self.spec.sourceRef)
        message: a HelmChart needs spec.chart and spec.sourceRef
      - rule: >-
          self.?kind.orValue('') != 'OCIRepository' ||
          !(has(self.spec.chart) || has(self.spec.sourceRef) || has(self.spec.valuesFiles) || has(self.spec.ignoreMissingValuesFiles)) &&
          self.spec.version == '*' && self.spec.reconcileStrategy == 'ChartVersion'
        message: an OCIRepository takes none of a HelmChart's own fields, and has its version under spec.ref
ArtifactGenerator:
  - {path: spec.serviceAccountName, schema: {type: string}}
  - {path: spec.artifacts.*.namespace, schema: {type: string}}
  - {path: spec.artifacts.*.inputsFrom, schema: {type: string, pattern: "^@[^/]+/"}}
  - {path: spec.artifacts.*.copy.*.optional, schema: {type: boolean}}
  - path: spec.managedNamespaces
    schema:
      type: object
      required: [allowedNames, prune]
      properties:
        allowedNames: {type: array, minItems: 1, items: {type: string}}
        prune: {type: boolean}
        metadata:
          type: object
          properties:
            fromSource:
              type: object
              required: [path]
              properties:
                path: {type: string, pattern: "^@[^/]+/"}
                allowedAnnotations: &texts {type: object, additionalProperties: {type: string}}
                allowedLabels: *texts
            from:
              type: array
              items:
                type: object
                required: [strategy, namespace]
                properties:
                  strategy: {type: string, enum: [Reset, Override, Merge]}
                  namespace: {type: string}
                  annotations: *texts
                  labels: *texts
Alert:
  - {version: v1, without: [summary]}
Provider:
  - {path: spec.type, values: [zoom, incident.io]}
  - {version: v1, without: [interval, proxy]}
  - {in: v1, path: spec.type, values: [mastodon]}
ImageUpdateAutomation:
  - {path: spec.policyChangeDelay, schema: {type: string, pattern: '^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$'}}
