apiVersion: v2
name: issuers
description: A self-signed ClusterIssuer, and a private certificate authority for the cluster's own hosts
version: 0.2.0
