apiVersion: v2
name: rollout-gate
description: Holds a release until an operator's Deployment has rolled out the spec that the release rendered
version: 0.1.0
type: library
