{{/* The Secrets that are mounted as files, by their folder under /etc/dealwright. */}}
{{- define "dealwright.files" -}}
{{- range $folder, $secret := dict "config" .configSecret "postgres-ca" .postgres.caSecret "nats-ca" .nats.caSecret "nats-cert" .nats.certSecret "nats-credentials" .nats.credentialsSecret }}
{{- if $secret }}
{{ $folder }}: {{ $secret | quote }}
{{- end }}
{{- end }}
{{- end -}}

{{- define "dealwright.pod" -}}
automountServiceAccountToken: false
# Kubernetes would add variables for each Service, and a DEALWRIGHT_PORT among them is a setting.
enableServiceLinks: false
imagePullSecrets: {{ toJson .Values.image.pullSecrets }}
nodeSelector: {{ toJson .Values.nodeSelector }}
tolerations: {{ toJson .Values.tolerations }}
securityContext:
  runAsNonRoot: true
  runAsUser: 10001
  runAsGroup: 10001
  seccompProfile: {type: RuntimeDefault}
volumes:
  - {name: tmp, emptyDir: {}}
  {{- range $folder, $secret := include "dealwright.files" .Values | fromYaml }}
  - {name: {{ $folder }}, secret: {secretName: {{ $secret | quote }}}}
  {{- end }}
{{- end -}}

{{/* Takes `root`, the `login` that it is given, and more `env`. */}}
{{- define "dealwright.container" -}}
{{- $values := .root.Values -}}
{{- $env := dict
  "DEALWRIGHT_PUBLIC_URL" (print "https://" $values.host)
  "DEALWRIGHT_STREAM_REPLICAS" $values.nats.streamReplicas
  "DEALWRIGHT_DRAIN_SECONDS" $values.drainSeconds
  "DEALWRIGHT_CONFIG" (and $values.configSecret "/etc/dealwright/config/dealwright.toml")
  "DEALWRIGHT_NATS_CA_FILE" (and $values.nats.caSecret "/etc/dealwright/nats-ca/ca.crt")
  "DEALWRIGHT_NATS_CERT_FILE" (and $values.nats.certSecret "/etc/dealwright/nats-cert/tls.crt")
  "DEALWRIGHT_NATS_KEY_FILE" (and $values.nats.certSecret "/etc/dealwright/nats-cert/tls.key")
  "DEALWRIGHT_NATS_CREDENTIALS_FILE" (and $values.nats.credentialsSecret "/etc/dealwright/nats-credentials/nats.creds")
  "PGSSLMODE" $values.postgres.sslMode
  "PGSSLROOTCERT" (ternary "/etc/ssl/certs/ca-certificates.crt" "/etc/dealwright/postgres-ca/ca.crt" (empty $values.postgres.caSecret))
  "FORWARDED_ALLOW_IPS" $values.ingress.trustedProxies
-}}
name: dealwright
image: {{ $values.image.repository }}:{{ $values.image.tag | default .root.Chart.AppVersion }}
env:
  {{- range $name, $key := dict "SECRET" "SECRET" "NATS_URL" "NATS_URL" "DATABASE_URL" (print (upper .login) "_DATABASE_URL") }}
  - name: DEALWRIGHT_{{ $name }}
    valueFrom: {secretKeyRef: {name: {{ $values.secret | quote }}, key: {{ $key }}}}
  {{- end }}
  {{- range $name, $value := mergeOverwrite $env .env $values.env }}
  {{- if toString $value }}
  - {name: {{ $name }}, value: {{ kindIs "string" $value | ternary $value (toJson $value) | quote }}}
  {{- end }}
  {{- end }}
{{- with get $values.serviceSecrets .login }}
envFrom: [{secretRef: {name: {{ quote . }}}}]
{{- end }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
volumeMounts:
  - {name: tmp, mountPath: /tmp}
  {{- range $folder, $_ := include "dealwright.files" $values | fromYaml }}
  - {name: {{ $folder }}, mountPath: /etc/dealwright/{{ $folder }}, readOnly: true}
  {{- end }}
{{- end -}}
