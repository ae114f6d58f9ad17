-- A pooled connection reads an unset setting as '', which must match no tenant.
CREATE FUNCTION current_tenant() RETURNS text LANGUAGE sql STABLE PARALLEL SAFE
RETURN NULLIF(current_setting('dealwright.tenant', true), '');

-- Every table with a tenant column goes through this. The owner migrates and backs up, so it needs
-- a policy of its own: without one, pg_dump fails and a data migration changes no rows.
CREATE PROCEDURE isolate_tenants(name regclass) LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE format('ALTER TABLE %s ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY', name);
    EXECUTE format('CREATE POLICY one_tenant ON %s USING (tenant = current_tenant())', name);
    EXECUTE format('CREATE POLICY owner ON %s TO CURRENT_USER USING (true)', name);
END $$;

CREATE TABLE installation (
    single boolean PRIMARY KEY DEFAULT true CHECK (single),
    -- Raised by a restore, after which positions are handed out a second time.
    epoch integer NOT NULL DEFAULT 1
);
INSERT INTO installation DEFAULT VALUES;
GRANT SELECT ON installation TO dealwright_service;
