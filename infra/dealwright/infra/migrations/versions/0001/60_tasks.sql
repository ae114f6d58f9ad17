-- An A2A task is a thread, so it needs no table: only a way to find the runs that a caller began.
CREATE INDEX runs_begun_over_a2a ON events (tenant, actor)
    WHERE version = 1 AND data -> 'source' ->> 'kind' = 'a2a';
