-- A message that the broker's event stream was last seen to end with, and how far each tenant had
-- been published by then. While the broker has that message, it has everything before it.
CREATE TABLE witness (
    single boolean PRIMARY KEY DEFAULT true CHECK (single),
    sequence bigint NOT NULL,
    id text NOT NULL,
    cursors json NOT NULL
) WITH (fillfactor = 20);
GRANT SELECT, INSERT, UPDATE ON witness TO dealwright_dispatcher;
