"""What has come in before: counts that all replicas share, and runs that a key has started."""

from datetime import timedelta

from dealwright.contracts.problems import NotFound
from dealwright.contracts.run import Run
from dealwright.runtime.admission import keyed_id
from dealwright.runtime.context import Context

_COUNT = """
    INSERT INTO rates AS r VALUES ($1, $2, now() + $3, 1)
    ON CONFLICT (tenant, key) DO UPDATE SET
        count = CASE WHEN r.until > now() THEN r.count + 1 ELSE 1 END,
        until = CASE WHEN r.until > now() THEN r.until ELSE excluded.until END
    RETURNING count
"""
_SWEEP = """
    DELETE FROM rates WHERE tenant = $1 AND key IN (
        SELECT key FROM rates WHERE tenant = $1 AND until < now() LIMIT 10 FOR UPDATE SKIP LOCKED
    )
"""


async def within_rate(context: Context, tenant: str, key: str, limit: int, span: timedelta) -> bool:
    """Counts one more, in a span that begins with the key's first."""
    async with context.db.transaction(tenant) as connection:
        hashed = context.signer.digest("rate", tenant, key)[:16]
        count: int = await connection.fetchval(_COUNT, tenant, hashed, span)
        await connection.execute(_SWEEP, tenant)
    return count <= limit


async def started_by(context: Context, tenant: str, key: str) -> Run | None:
    try:
        return await context.runs.load(tenant, keyed_id(context, tenant, key))
    except NotFound:
        return None
