-- The notifier's views. All of it follows from the log, and `dealwright rebuild` makes it again.

-- How far each tenant's views have come. Whoever changes a view locks this row first.
CREATE TABLE checkpoints (
    tenant text PRIMARY KEY,
    position bigint NOT NULL DEFAULT 0,
    generation integer NOT NULL DEFAULT 1,  -- raised by a rebuild, which voids the clients' cursors
    counts jsonb NOT NULL DEFAULT '{}'
) WITH (fillfactor = 20);

-- The latest card of each run. No earlier card is kept: a client that was away gets the cards
-- whose position is past its cursor.
CREATE TABLE cards (
    tenant text COLLATE "C" NOT NULL,
    number bigint NOT NULL,    -- the position of the run's first event
    position bigint NOT NULL,  -- and of its last
    day date NOT NULL,
    line text COLLATE "C" NOT NULL,
    stage text COLLATE "C" NOT NULL,
    status text COLLATE "C" NOT NULL,
    outcome text COLLATE "C",
    inbox text COLLATE "C",
    assignee text COLLATE "C" NOT NULL,
    words text COLLATE "C" NOT NULL,
    card text NOT NULL,        -- JSON, which is served as it is
    figures text NOT NULL,     -- JSON: what this run adds to the table below
    PRIMARY KEY (tenant, number)
);
CREATE INDEX changed_cards ON cards (tenant, position);
CREATE INDEX open_cards ON cards (tenant, stage, number) WHERE stage <> 'done';
CREATE INDEX inbox_cards ON cards (tenant, inbox, number) WHERE inbox IS NOT NULL;

-- The funnel: sums over the runs of one line that arrived on one day.
CREATE TABLE figures (
    tenant text COLLATE "C" NOT NULL,
    day date NOT NULL,
    line text COLLATE "C" NOT NULL,
    key text COLLATE "C" NOT NULL,
    amount bigint NOT NULL,
    PRIMARY KEY (tenant, day, line, key)
) WITH (fillfactor = 70);

CALL isolate_tenants('checkpoints');
CALL isolate_tenants('cards');
CALL isolate_tenants('figures');
GRANT SELECT, INSERT, UPDATE, DELETE ON checkpoints, cards, figures TO dealwright_notifier;

-- All that the notifier may know across tenants: whose views trail the log, and where they are.
CREATE FUNCTION trailing_views() RETURNS TABLE (tenant text, "position" bigint)
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = public, pg_temp AS $$
    SELECT h.tenant, coalesce(c.position, 0) FROM heads h LEFT JOIN checkpoints c USING (tenant)
    WHERE h.position > coalesce(c.position, 0)
$$;
REVOKE ALL ON FUNCTION trailing_views FROM PUBLIC;
GRANT EXECUTE ON FUNCTION trailing_views TO dealwright_notifier;
