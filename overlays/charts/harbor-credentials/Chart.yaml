apiVersion: v2
name: harbor-credentials
description: The Secrets that Harbor's chart expects, made from a COSI BucketInfo
version: 0.1.0
