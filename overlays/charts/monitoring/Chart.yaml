apiVersion: v2
name: monitoring
description: Metrics, logs, traces and alerting, and Grafana with its database
version: 0.2.0
dependencies:
  - name: postgres
    version: 0.x
    repository: file://../postgres
  - name: rollout-gate
    version: 0.x
    repository: file://../rollout-gate
