-- The only way into the log. `dealwright.runtime.log` builds these rows field by field.

CREATE TYPE new_event AS (type text, data text, personal text, step text, wakes text[], people text[]);
CREATE TYPE claim AS (key text, replaces text);
CREATE TYPE tally AS (key text, amount bigint, ceiling bigint, days integer, shared boolean);
CREATE TYPE append_item AS (
    tenant text, stream text, version integer, time timestamptz,
    actor text, cause bigint, traceparent text, events new_event[],
    -- The run as it is after these events
    thread text, status text, lane text, due text[], wake_at timestamptz, held_by text,
    -- Guards
    settings integer, room integer, absent text[], claims claim[], releases text[], tallies tally[]
);
-- Why an item was refused, or else the place of its last event.
CREATE TYPE append_result AS (refusal text, key text, holder text, epoch integer, position bigint);

-- The first guard on claims or tallies that the item fails. If it fails none, they are taken.
CREATE FUNCTION take_guarded(item append_item) RETURNS append_result LANGUAGE plpgsql AS $$
DECLARE
    today date := (item.time AT TIME ZONE 'UTC')::date;
    refused append_result;
BEGIN
    SELECT 'present', asked.key, held.stream INTO refused
    FROM unnest(item.absent) WITH ORDINALITY asked (key, place), LATERAL (
        SELECT c.stream FROM claims c
        WHERE c.tenant = item.tenant AND c.key >= asked.key AND c.key < asked.key || '0'  -- Follows '/'.
          AND (c.key = asked.key OR c.key ^@ (asked.key || '/'))
        LIMIT 1
    ) held
    ORDER BY asked.place;
    IF FOUND THEN RETURN refused; END IF;

    IF item.claims IS NOT NULL THEN
        SELECT 'claimed', c.key, c.stream INTO refused
        FROM unnest(item.claims) wanted JOIN claims c ON c.tenant = item.tenant AND c.key = wanted.key
        WHERE c.stream <> item.stream AND c.stream IS DISTINCT FROM wanted.replaces;
        IF FOUND THEN RETURN refused; END IF;
    END IF;

    IF item.tallies IS NOT NULL THEN
        -- No head covers the installation's tallies. Every head is locked by now, so no deadlock.
        PERFORM pg_advisory_xact_lock(hashtext('dealwright.shared_tallies'))
        FROM unnest(item.tallies) WHERE shared LIMIT 1;

        SELECT 'limit', more.key, NULL INTO refused
        FROM unnest(item.tallies) more
        WHERE more.ceiling < more.amount + (
            SELECT coalesce(sum(t.amount), 0) FROM tallies t
            WHERE t.tenant = CASE WHEN more.shared THEN '*' ELSE item.tenant END
              AND t.key = more.key AND t.day > today - more.days
        );
        IF FOUND THEN RETURN refused; END IF;

        INSERT INTO tallies AS t
        SELECT CASE WHEN shared THEN '*' ELSE item.tenant END, key, today, amount FROM unnest(item.tallies)
        ON CONFLICT (tenant, key, day) DO UPDATE SET amount = greatest(t.amount + excluded.amount, 0);
    END IF;

    IF item.claims IS NOT NULL THEN
        INSERT INTO claims SELECT item.tenant, key, item.stream FROM unnest(item.claims)
        ON CONFLICT (tenant, key) DO UPDATE SET stream = excluded.stream;
    END IF;
    IF item.releases IS NOT NULL THEN
        DELETE FROM claims WHERE tenant = item.tenant AND key = ANY (item.releases) AND stream = item.stream;
    END IF;
    RETURN NULL;
END $$;

CREATE PROCEDURE save_head(head heads) LANGUAGE plpgsql AS $$
BEGIN
    UPDATE heads SET position = head.position, settings = head.settings,
        working_live = head.working_live, working_bulk = head.working_bulk
    WHERE tenant = head.tenant;
END $$;

-- Appends each item that has the version it expects and passes its guards, and gives one result
-- for each, in order. Guards are checked only once the head is locked: before that they race.
CREATE FUNCTION append(items append_item[]) RETURNS SETOF append_result
LANGUAGE plpgsql SECURITY DEFINER
SET search_path = public, pg_temp SET plan_cache_mode = force_generic_plan SET enable_seqscan = off
AS $$
DECLARE
    allowed text[] := ARRAY(SELECT type FROM writers WHERE role = session_user);
    epoch integer := (SELECT epoch FROM installation);
    item append_item;
    event new_event;
    head heads;
    was record;
    result append_result;
    version integer;
    more_working integer;
    numbered events[] := '{}';
BEGIN
    PERFORM FROM heads WHERE tenant = ANY (ARRAY(SELECT tenant FROM unnest(items)))
    ORDER BY tenant FOR UPDATE;

    FOREACH item IN ARRAY items LOOP
        FOREACH event IN ARRAY item.events LOOP
            IF event.type <> ALL (allowed) THEN
                RAISE insufficient_privilege USING MESSAGE = format('%s may not append %s', session_user, event.type);
            ELSIF event.type LIKE 'tenant.added.%' THEN
                INSERT INTO heads (tenant) VALUES (item.tenant) ON CONFLICT DO NOTHING;
                PERFORM FROM heads WHERE tenant = item.tenant FOR UPDATE;
            END IF;
        END LOOP;

        IF head.tenant IS DISTINCT FROM item.tenant THEN
            IF head.tenant IS NOT NULL THEN CALL save_head(head); END IF;
            SELECT * INTO head FROM heads WHERE tenant = item.tenant;
        END IF;
        SELECT s.version, s.status INTO was FROM streams s
        WHERE s.tenant = item.tenant AND s.stream = item.stream;

        result := NULL;
        IF head.tenant IS NULL THEN
            result.refusal := 'no_tenant';
        ELSIF coalesce(was.version, 0) <> item.version THEN
            result.refusal := 'conflict';
        ELSIF item.settings <> head.settings THEN
            result.refusal := 'settings';
        ELSIF item.room <= (CASE item.lane WHEN 'live' THEN head.working_live ELSE head.working_bulk END) THEN
            result.refusal := 'no_room';
        ELSIF item.room IS NOT NULL AND item.version = 0 THEN
            -- A new run never overtakes a queued one.
            PERFORM FROM streams s WHERE s.tenant = item.tenant AND s.lane = item.lane AND s.status = 'queued'
            ORDER BY s.created_at LIMIT 1;
            IF FOUND THEN result.refusal := 'no_room'; END IF;
        END IF;
        IF result.refusal IS NULL AND num_nonnulls(item.absent, item.claims, item.releases, item.tallies) > 0 THEN
            result := take_guarded(item);
        END IF;
        result.epoch := epoch;
        result.position := head.position + cardinality(item.events);
        RETURN NEXT result;
        CONTINUE WHEN result.refusal IS NOT NULL;

        version := item.version;
        FOREACH event IN ARRAY item.events LOOP
            version := version + 1;
            head.position := head.position + 1;
            numbered := numbered || ROW(
                item.tenant, head.position, item.stream, version, event.type, item.time, item.actor,
                item.cause, item.traceparent, event.step, event.wakes, event.data::json, event.personal::json
            )::events;
            IF event.people IS NOT NULL THEN
                INSERT INTO mentions SELECT item.tenant, unnest(event.people), item.stream, version;
            END IF;
        END LOOP;

        IF item.version = 0 THEN
            INSERT INTO streams VALUES (
                item.tenant, item.stream, version, item.time, item.time,
                item.thread, item.status, item.lane, item.due, item.wake_at, item.held_by
            );
        ELSE
            UPDATE streams s SET version = item.version + cardinality(item.events), updated_at = item.time,
                status = item.status, due = item.due, wake_at = item.wake_at, held_by = item.held_by
            WHERE s.tenant = item.tenant AND s.stream = item.stream;
        END IF;

        more_working := (item.status IS NOT DISTINCT FROM 'working')::integer
            - (was.status IS NOT DISTINCT FROM 'working')::integer;
        IF item.stream = 'tenant' THEN
            head.settings := version;
        ELSIF item.lane = 'live' THEN
            head.working_live := head.working_live + more_working;
        ELSE
            head.working_bulk := head.working_bulk + more_working;
        END IF;
    END LOOP;
    INSERT INTO events SELECT * FROM unnest(numbered);
    CALL save_head(head);
END $$;

REVOKE ALL ON ROUTINE append, take_guarded, save_head FROM PUBLIC;
GRANT EXECUTE ON FUNCTION append TO dealwright_service, dealwright_dispatcher;
