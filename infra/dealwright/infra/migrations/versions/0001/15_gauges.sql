-- The dispatcher counts these every few seconds.
CREATE INDEX runs_in_review ON streams (tenant) WHERE status = 'needs_review';
