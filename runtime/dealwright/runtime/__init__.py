"""What every service stands on: the event store, the agent harness, tokens and telemetry."""
