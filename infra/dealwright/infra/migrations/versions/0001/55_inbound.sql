-- How often something has come in until a time. Keys are keyed hashes, never addresses.
CREATE TABLE rates (
    tenant text NOT NULL,
    key bytea NOT NULL,
    until timestamptz NOT NULL,
    count integer NOT NULL,
    PRIMARY KEY (tenant, key)
) WITH (fillfactor = 50);
CREATE INDEX lapsed_rates ON rates (tenant, until);
CALL isolate_tenants('rates');

-- How far each IMAP folder has been read. The mailbox itself is never changed.
CREATE TABLE bookmarks (
    tenant text NOT NULL,
    folder text NOT NULL,
    validity bigint NOT NULL,
    uid bigint NOT NULL,
    since timestamptz NOT NULL,  -- when the folder was first read; older mail is left alone
    PRIMARY KEY (tenant, folder)
) WITH (fillfactor = 20);
CALL isolate_tenants('bookmarks');

GRANT SELECT, INSERT, UPDATE, DELETE ON rates TO dealwright_gateway;
GRANT SELECT, INSERT, UPDATE ON bookmarks TO dealwright_gateway;
