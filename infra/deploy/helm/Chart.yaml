apiVersion: v2
name: dealwright
description: Sales agents, each in its own deployment, on an existing PostgreSQL and NATS.
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.27.0-0"
