apiVersion: v2
name: harbor-data
description: Harbor's database, bucket and generated secrets
version: 0.2.0
dependencies:
  - name: postgres
    version: 0.x
    repository: file://../postgres
  - name: bucket
    version: 0.x
    repository: file://../bucket
