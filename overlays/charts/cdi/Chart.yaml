apiVersion: v2
name: cdi
description: The CDI object, from which the operator creates the DataVolume CRD and its webhooks
version: 0.2.0
