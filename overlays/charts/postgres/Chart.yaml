apiVersion: v2
name: postgres
description: A CloudNativePG cluster with backups, which KEDA can give more replicas during working hours
version: 0.2.0
