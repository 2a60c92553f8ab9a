apiVersion: v2
name: tenant
description: An umbrella that gives a tenant a quota and, through a child HelmRelease, a Grafana of its own
version: 0.1.0
