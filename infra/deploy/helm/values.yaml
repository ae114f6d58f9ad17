image:
  repository: dealwright
  tag: "" # By default, the chart's appVersion.
  pullSecrets: []

# A Secret that you make first. Its keys are SECRET, NATS_URL, OWNER_DATABASE_URL, and those that
# `dealwright logins` prints. Each pod is given only its own login.
secret: dealwright

# The name in the public URL, https://HOST.
host: sales.example
ingress:
  enabled: true
  className: ""
  tlsSecret: dealwright-tls
  # Uploads take 100 MB, and a while. Give another controller the same.
  annotations:
    nginx.ingress.kubernetes.io/proxy-body-size: 100m
    nginx.ingress.kubernetes.io/proxy-read-timeout: "300"
  # Whose X-Forwarded-For is believed. Forms are limited by the client's address.
  trustedProxies: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16

# Plain settings for every pod, such as OTEL_EXPORTER_OTLP_ENDPOINT or DEALWRIGHT_MAIL_FROM.
env: {}
# Credentials go by service, so that only delivery gets the SMTP login. Each value names
# a Secret, as in {delivery: dealwright-smtp}.
envSecrets: {} # Its keys are variables.
configSecrets: {} # It has the key dealwright.toml.

postgres:
  sslMode: verify-full
  caSecret: "" # With the key ca.crt. By default, the system's certificates.
  # The chart refuses values under which all replicas, during a rollout, could open more.
  maxConnections: 250

nats:
  streamReplicas: 3
  caSecret: "" # With the key ca.crt. A tls:// URL alone trusts the system's certificates.
  certSecret: "" # A client certificate, as a kubernetes.io/tls Secret.
  credentialsSecret: "" # With the key nats.creds.

keda:
  enabled: true
  # A headless service. In a cluster KEDA asks each consumer's leader, at the address that the
  # node advertises or else at SERVER_NAME.ENDPOINT, so name each server after its pod.
  monitoringEndpoint: nats-headless.nats.svc.cluster.local:8222
  useHttps: false
  account: $G # The account of NATS_URL's user. This is NATS's name for the default one.

drainSeconds: 25
nodeSelector: {}
tolerations: []

# An entry under `agents` or `services` can override any of its defaults.
agentDefaults:
  replicas: 1 # With KEDA, the fewest.
  maxReplicas: 3
  # Messages for each replica. One tenant never has more waiting than its allowances, 80 and 32.
  backlog: 30
  connections: 2
  resources:
    requests: {cpu: 50m, memory: 192Mi}
    limits: {memory: 768Mi}

# Each name is also that of the agent's JetStream consumer.
agents:
  research: {service: research}
  enrichment: {service: research}
  strategist: {service: strategist}
  writer: {service: strategist}
  sales: {service: quoting}
  pricing: {service: quoting}
  credit: {service: quoting}
  shipping: {service: quoting}
  manager: {service: quoting}
  commit: {service: quoting}
  gate: {service: compliance}
  delivery: {service: delivery}
  erp: {service: delivery}
  follow_up: {service: delivery}

serviceDefaults:
  replicas: 1
  connections: 4
  resources:
    requests: {cpu: 100m, memory: 256Mi}
    limits: {memory: 1Gi}

# What each service does besides its agents.
services:
  gateway: {replicas: 2, paths: [/]}
  notifier: {replicas: 2, paths: [/v1/views, /v1/stream]}
  dispatcher: {replicas: 2}
  compliance: {replicas: 2}
  research: {replicas: 1}
  strategist: {replicas: 1}
  quoting: {replicas: 1}
  delivery: {replicas: 1}
