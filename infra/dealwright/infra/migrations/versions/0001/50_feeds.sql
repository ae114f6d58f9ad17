-- How far each webhook, and each channel for review notices, has followed a tenant's log.
CREATE TABLE feeds (
    tenant text NOT NULL,
    name text NOT NULL,
    position bigint NOT NULL,
    PRIMARY KEY (tenant, name)
) WITH (fillfactor = 20);
CALL isolate_tenants('feeds');

-- When the operator's settings first named a feed. It gets nothing older.
CREATE TABLE feed_starts (key text PRIMARY KEY, since timestamptz NOT NULL);

GRANT SELECT, INSERT, UPDATE ON feeds TO dealwright_delivery;
GRANT SELECT, INSERT ON feed_starts TO dealwright_delivery;

-- All that delivery learns across tenants: which there are, and how long their logs are.
CREATE FUNCTION log_lengths() RETURNS TABLE (tenant text, "position" bigint)
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = public, pg_temp
AS 'SELECT tenant, position FROM heads';
REVOKE ALL ON FUNCTION log_lengths FROM PUBLIC;
GRANT EXECUTE ON FUNCTION log_lengths TO dealwright_delivery;
