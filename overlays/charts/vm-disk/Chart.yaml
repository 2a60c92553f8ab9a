apiVersion: v2
name: vm-disk
description: A virtual machine's disk, imported by CDI
version: 0.2.0
