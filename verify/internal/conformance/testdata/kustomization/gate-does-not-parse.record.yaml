# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
notReady:
- message: 'Reconciliation failed terminally due to configuration error: failed to
    create custom status evaluator for healthchecks[0]: failed to parse the expression
    Current: failed to parse the CEL expression ''status.ready =='': ERROR: <input>:1:16:
    Syntax error: mismatched input ''<EOF>'' expecting {''['', ''{'', ''('', ''.'',
    ''-'', ''!'', ''true'', ''false'', ''null'', NUM_FLOAT, NUM_INT, NUM_UINT, STRING,
    BYTES, IDENTIFIER} '
  object: Kustomization/flux-system/apps
  ready: false
  reason: InvalidCELExpression
ready:
- Kustomization/flux-system/flux-system
seal: 3037901f1677bd34
