"""Publishes the log to JetStream, admits queued runs and fires timers."""
