apiVersion: v2
name: tenant
description: An umbrella that gives a tenant a Grafana of its own, through a child HelmRelease
version: 0.2.0
