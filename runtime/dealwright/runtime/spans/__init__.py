"""What Dealwright's spans are called and what they carry, by OpenTelemetry's conventions."""
