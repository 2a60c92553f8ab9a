apiVersion: v2
name: harbor-credentials
description: The Secrets that Harbor's chart expects. One is made from a COSI BucketInfo, and the others are generated
version: 0.2.0
