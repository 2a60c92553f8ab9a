apiVersion: v2
name: postgres
description: A CloudNativePG cluster, which KEDA can give more replicas during working hours
version: 0.1.0
