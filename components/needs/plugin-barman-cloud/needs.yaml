apiVersion: builtin
kind: ReplacementTransformer
metadata:
  name: open-slot
replacements:
  - sourceValue: OPEN-SLOT
    targets:
      - select:
          group: helm.toolkit.fluxcd.io
          labelSelector: needs.fluxgate/plugin-barman-cloud=enabled
        fieldPaths: ["spec.dependsOn.[name=OPEN-SLOT].name"]
        options: {create: true}
---
apiVersion: builtin
kind: PatchTransformer
metadata:
  name: fill-slot
target:
  group: helm.toolkit.fluxcd.io
  labelSelector: needs.fluxgate/plugin-barman-cloud=enabled
patch: |
  - op: replace
    path: /spec/dependsOn/-1
    value:
      name: plugin-barman-cloud
      namespace: cnpg-system
