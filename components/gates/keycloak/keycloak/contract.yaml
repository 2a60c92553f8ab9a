version: 1
resource: {apiVersion: k8s.keycloak.org/v2alpha1, kind: Keycloak}
role: workload
summary: Waits for Ready at the present generation, with no rolling update. Flux alone passes it before the first status, and while pods are replaced.
limits:
  - HasErrors is also written for a pod that crashes until its database is up, so a lasting error ends in a timeout.
  - The operator judges the StatefulSet as it was before its own update, so an edit can pass for one pass, before the rollout shows.
operator:
  name: Keycloak Operator
  repository: https://github.com/keycloak/keycloak
  versions: [00640d629be4]
  sources:
    - operator/src/main/java/org/keycloak/operator/controllers/KeycloakController.java
    - operator/src/main/java/org/keycloak/operator/crds/v2alpha1/deployment/KeycloakStatusAggregator.java

failWebhook: false
deletionLosesData: false
secrets:
  - {nameFrom: [metadata.name], suffix: -initial-admin}
produces:
  - {kind: Service, nameFrom: [metadata.name], suffix: -service}
  - {kind: Service, nameFrom: [spec.http.serviceName]}
  - {kind: Service, nameFrom: [metadata.name], suffix: -discovery}
atRest:
  - {path: [spec, instances], value: "0", meaning: scaled to zero}

status:
  observedGeneration: {type: integer, note: Written after an error too.}
  instances: {type: integer, note: The ready pods.}
  selector: string
  conditions:
    type: conditions
    observedGeneration: true
    note: No reasons. A pass that ends in an error keeps the old Ready, with its old generation.
    values:
      healthy: [Ready=True]
      transient: [Ready=False, Ready=Unknown, RollingUpdate=True]
      ambiguous: [HasErrors=True]
      neutral: [HasErrors=False, RollingUpdate=False, RollingUpdate=Unknown, RecreateUpdateUsed=*]
