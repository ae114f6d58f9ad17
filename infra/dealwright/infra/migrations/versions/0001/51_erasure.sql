-- The only change that a stored event ever sees. A run's log says so: its newest event, appended
-- in the same transaction, must be the one that records the blanking.
CREATE FUNCTION blank(of_stream text, versions integer[]) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = public, pg_temp AS $$
BEGIN
    PERFORM FROM streams s JOIN events e USING (tenant, stream, version)
    WHERE tenant = current_tenant() AND stream = of_stream AND s.thread IS NOT NULL
      AND e.type NOT LIKE ALL ('{run.erased.%,run.redacted.%}');
    IF FOUND THEN
        RAISE insufficient_privilege USING MESSAGE = 'a run is blanked only after run.erased or run.redacted';
    END IF;
    UPDATE events SET personal = NULL
    WHERE tenant = current_tenant() AND stream = of_stream AND version = ANY (versions) AND personal IS NOT NULL;
    DELETE FROM mentions WHERE tenant = current_tenant() AND stream = of_stream AND version = ANY (versions);
END $$;
CREATE INDEX mentions_in_a_stream ON mentions (stream, tenant, version);

-- Mentions of erased people. Blanking deletes a mention, so this is exactly the work that is left,
-- whether a crash left it or an agent added it a moment too late.
CREATE VIEW owed_erasure WITH (security_invoker) AS
SELECT m.tenant, m.person, m.stream, m.version, s.thread IS NOT NULL AS in_a_run
FROM claims c
JOIN mentions m ON m.tenant = c.tenant AND m.person = substr(c.key, length('erased:') + 1)
JOIN streams s ON (s.tenant, s.stream) = (m.tenant, m.stream)
WHERE c.key > 'erased:' AND c.key < 'erased;' AND NOT EXISTS (
    -- What the person has sent since is theirs to send, and so are its follow-ups. A file is not.
    SELECT FROM mentions own JOIN events first
        ON (first.tenant, first.version) = (own.tenant, 1)
        AND first.stream = CASE s.lane WHEN 'live' THEN s.stream ELSE nullif(s.thread, s.stream) END
    WHERE (own.tenant, own.person, own.stream, own.version) = (m.tenant, m.person, m.stream, 1)
      AND first.position > (SELECT max(position) FROM events WHERE (tenant, stream) = (c.tenant, c.stream))
);
GRANT SELECT ON owed_erasure TO dealwright_compliance;

-- All that compliance learns across tenants: which there are.
CREATE FUNCTION tenant_names() RETURNS SETOF text
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = public, pg_temp AS 'SELECT tenant FROM heads';

-- And of the views, which hold copies: how far they have followed the log.
CREATE FUNCTION views_position() RETURNS bigint
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = public, pg_temp
AS 'SELECT coalesce(max(position), 0) FROM checkpoints WHERE tenant = current_tenant()';

REVOKE ALL ON FUNCTION blank, tenant_names, views_position FROM PUBLIC;
GRANT EXECUTE ON FUNCTION blank, tenant_names, views_position TO dealwright_compliance;
