# Prometheus alert rules. Every replica of the dispatcher measures the whole installation, hence `max`.
groups:
  - name: dealwright
    rules:
      - alert: DealwrightUnmeasured
        expr: >-
          time() - max by (source) (dealwright_measured_timestamp_seconds) > 60
          or absent(dealwright_measured_timestamp_seconds{source="log"})
          or absent(dealwright_measured_timestamp_seconds{source="broker"})
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No dispatcher can read the {{ $labels.source }}.
          description: It is down, or cannot reach PostgreSQL or NATS. Run `dealwright doctor`.

      - alert: DealwrightDispatcherBehind
        expr: max(dealwright_dispatcher_lag_seconds) > 30
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: Events have waited {{ $value | humanizeDuration }} to be published.
          description: They are safe in the log. Look at the dispatcher's log and at JetStream's storage.

      - alert: DealwrightAgentBehind
        expr: max by (agent) (dealwright_agent_oldest_message_seconds) > 300
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Work has waited {{ $value | humanizeDuration }} for {{ $labels.agent }}."
          description: The agent is down, retrying, or short of replicas.

      - alert: DealwrightAgentFailing
        expr: >-
          sum by (agent) (rate(dealwright_agent_failures_total[10m]))
          / sum by (agent) (rate(dealwright_agent_turn_seconds_count[10m])) > 0.1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of the turns of {{ $labels.agent }} fail."
          description: Its log names the error and the trace.

      - alert: DealwrightModelFallingBack
        # A cap or a wrong setting stops every call, so one of those is enough.
        expr: >-
          sum by (agent, cause) (rate(dealwright_model_fallbacks_total[15m]))
          / on (agent) group_left sum by (agent) (rate(dealwright_agent_turn_seconds_count[15m])) > 0.1
          or sum by (agent, cause)
          (rate(dealwright_model_fallbacks_total{cause=~"daily_cap|misconfigured"}[15m])) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The rules answer for the model of {{ $labels.agent }}: {{ $labels.cause }}."
          description: Those runs wait for a review, whose reason `model_failed` says what went wrong.

      - alert: DealwrightDeadLetters
        expr: max(dealwright_runs{status="failed"}) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value }} runs have spent their retries."
          description: Mend the cause, then run `dealwright redrive`.

      - alert: DealwrightQueueNotShrinking
        expr: >-
          max(dealwright_runs{status="queued"}) > 0
          and max(dealwright_runs{status="queued"}) >= max(dealwright_runs{status="queued"} offset 30m)
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: "{{ $value }} runs wait for admission, and no fewer than before."
          description: A tenant is stopped, or sends more than its allowance gets through.

      - alert: DealwrightFeedFailing
        # A feed does not count as failing during its next attempt, so look back over that.
        expr: max by (kind) (max_over_time(dealwright_failing_feeds[5m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "A {{ $labels.kind }} endpoint does not take its events."
          description: They wait in order, and none is lost. The delivery service's log names it.
