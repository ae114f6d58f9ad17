{{- $workloads := include "dealwright.workloads" . | fromYaml }}
{{- range $name, $each := $workloads }}
{{- if .paths }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ $name }}
spec:
  selector: {{- include "dealwright.selector" $name | nindent 4 }}
  ports: [{name: http, port: 80, targetPort: http}]
{{- end }}
{{- end }}
{{- if .Values.ingress.enabled }}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: {{ .Release.Name }}
  annotations: {{ toJson .Values.ingress.annotations }}
spec:
  {{- with .Values.ingress.className }}
  ingressClassName: {{ . }}
  {{- end }}
  tls: [{hosts: [{{ quote .Values.host }}], secretName: {{ quote .Values.ingress.tlsSecret }}}]
  rules:
    - host: {{ quote .Values.host }}
      http:
        paths:
          {{- range $name, $each := $workloads }}
          {{- range .paths }}
          - path: {{ . }}
            pathType: Prefix
            backend: {service: {name: {{ $name }}, port: {name: http}}}
          {{- end }}
          {{- end }}
{{- end }}
