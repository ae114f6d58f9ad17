# docker compose -f compose.yaml -f inspect.yaml up -d
# Neither Phoenix nor Mailpit asks for a login, so they are opened on loopback only.
services:
  phoenix: {ports: ["127.0.0.1:6006:6006"]}
  mailpit: {ports: ["127.0.0.1:8025:8025"]}
  notifier:
    environment: {DEALWRIGHT_TRACE_URL: "http://127.0.0.1:6006/redirects/traces/{trace_id}"}
