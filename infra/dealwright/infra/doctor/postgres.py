"""PostgreSQL: the login, the extension, the migration, the services' roles, and the tenants."""

from contextlib import AsyncExitStack
from urllib.parse import urlsplit

import asyncpg

from dealwright.contracts.tenant import Tenant
from dealwright.infra.doctor.diagnosis import CheckFailed, Diagnosis, attempt
from dealwright.infra.migrate import LOGINS, latest_revision
from dealwright.runtime.database import Database, role_name, service_url
from dealwright.runtime.log import Log
from dealwright.runtime.settings import Settings
from dealwright.runtime.signing import Signer
from dealwright.runtime.tenants import Tenants

_MEND_URL = "Check DEALWRIGHT_DATABASE_URL. For TLS, add ?sslmode=verify-full&sslrootcert=FILE."
_MIGRATE = "Run `dealwright migrate`, with the DEALWRIGHT_SECRET that the services have."
_SESSION = """
    SELECT current_setting('server_version'), current_user, ssl
    FROM pg_stat_ssl WHERE pid = pg_backend_pid()
"""


async def check_postgres(settings: Settings) -> list[Diagnosis]:
    db = Database(settings.database_url)
    async with AsyncExitStack() as exits:
        found = [await attempt("PostgreSQL", _log_in(db, exits), _MEND_URL)]
        # A service's own login may see neither the other roles nor the list of tenants.
        of_a_service = urlsplit(settings.database_url).username in set(map(role_name, LOGINS))
        if found[0].result == "failed" or of_a_service:
            return found
        found.append(await attempt("Extensions", _extension(db), ""))
        found.append(migration := await attempt("Migration", _migration(db), _MIGRATE))
        if migration.result == "ok":
            found.append(await attempt("Roles", _roles(db, settings), _MIGRATE))
            tenants = Tenants(Log(db, Signer(settings.secret)))
            for [name] in await db.pool.fetch("SELECT tenant FROM heads WHERE settings > 0"):
                found += _tenant(await tenants.fresh(name))
    return found


def _tenant(tenant: Tenant) -> list[Diagnosis]:
    if tenant.company.postal_address.strip():
        return []
    detail = "Its mail has no postal address, which the law asks of commercial mail."
    mend = f"Fill in company.postal_address: dealwright policy set FILE --tenant {tenant.id}"
    return [Diagnosis(f"Tenant {tenant.id}", "warning", detail, mend)]


async def _log_in(db: Database, exits: AsyncExitStack) -> str:
    await exits.enter_async_context(db)
    [(version, user, tls)] = await db.pool.fetch(_SESSION)
    return f"Version {version.split()[0]}, as {user}, {'with' if tls else 'without'} TLS."


async def _extension(db: Database) -> str:
    version = await db.pool.fetchval("SELECT extversion FROM pg_extension WHERE extname = 'vector'")
    if version is None:
        raise CheckFailed(
            "pgvector is missing.", "As the server's administrator: CREATE EXTENSION vector"
        )
    if tuple(map(int, version.split(".")[:2])) < (0, 8):
        raise CheckFailed(f"pgvector {version} is older than 0.8.", "ALTER EXTENSION vector UPDATE")
    return f"pgvector {version}."


async def _migration(db: Database) -> str:
    try:
        revision = await db.pool.fetchval("SELECT version_num FROM alembic_version")
    except asyncpg.UndefinedTableError:
        raise CheckFailed("The database has none of Dealwright's tables.") from None
    if revision != (latest := latest_revision()):
        raise CheckFailed(f"The database is at {revision}, and this release at {latest}.")
    return f"At {revision}."


async def _roles(db: Database, settings: Settings) -> str:
    for login in LOGINS:
        await (await asyncpg.connect(service_url(settings, login))).close()
    unbound = "SELECT rolname FROM pg_roles WHERE rolname = ANY ($1) AND (rolsuper OR rolbypassrls)"
    if role := await db.pool.fetchval(unbound, [role_name(login) for login in LOGINS]):
        raise CheckFailed(
            f"{role} sees every tenant.", f"ALTER ROLE {role} NOSUPERUSER NOBYPASSRLS"
        )
    return f"All {len(LOGINS)} log in, and row-level security binds them."
