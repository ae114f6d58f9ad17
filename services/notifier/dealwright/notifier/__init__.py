"""Views of the log, served as snapshots and as websocket streams."""
