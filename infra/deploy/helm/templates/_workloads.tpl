{{/* Every deployment, by its name, with its defaults filled in. */}}
{{- define "dealwright.workloads" -}}
{{- $all := dict -}}
{{- range $kind := list "agent" "service" -}}
  {{- range $name, $own := get $.Values (print $kind "s") -}}
    {{- $defaults := deepCopy (get $.Values (print $kind "Defaults")) -}}
    {{- $each := mergeOverwrite $defaults (dict "kind" $kind "name" $name "service" $name) $own -}}
    {{- $_ := set $each "scaled" (and (eq $kind "agent") $.Values.keda.enabled) -}}
    {{- $_ := set $all (printf "%s-%s-%s" $.Release.Name $kind $name | replace "_" "-") $each -}}
  {{- end -}}
{{- end -}}
{{- toYaml $all -}}
{{- end -}}

{{/* Each deployment at its largest, with a rollout's extra pod. A service may also hold a lock. */}}
{{- define "dealwright.connections" -}}
{{- $sum := 0 -}}
{{- range include "dealwright.workloads" . | fromYaml -}}
  {{- $pods := add1 (ternary .maxReplicas .replicas .scaled) -}}
  {{- $sum = add $sum (mul $pods (add .connections (ternary 1 0 (eq .kind "service")))) -}}
{{- end -}}
{{- $sum -}}
{{- end -}}

{{- define "dealwright.selector" -}}
app.kubernetes.io/name: dealwright
app.kubernetes.io/component: {{ . }}
{{- end -}}
