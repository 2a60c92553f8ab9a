apiVersion: v2
name: harbor-credentials
description: The Secrets that Harbor's chart expects, made from a COSI BucketInfo and a generated key
version: 0.2.0
