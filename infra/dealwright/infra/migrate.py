"""Prepares a database: the services' roles, the schema, and who may append what."""

from pathlib import Path

import asyncpg
from alembic import command, op
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from dealwright.contracts.event import EVENTS
from dealwright.contracts.problems import Unavailable
from dealwright.infra.services import SERVICES
from dealwright.runtime.database import role_name, role_password
from dealwright.runtime.settings import Settings

LOGINS = (*SERVICES, "checks")
# The dispatcher is no member of `service`, which may read personal data.
_GROUPS = {
    "service": [login for login in LOGINS if login != "dispatcher"],
    "pricing": ["quoting"],
}


async def migrate(settings: Settings, revision: str = "head") -> None:
    """Safe to run again, and beside running services. It needs CREATEROLE, but no superuser."""
    engine = create_async_engine(
        "postgresql+asyncpg://", async_creator=lambda: asyncpg.connect(settings.database_url)
    )
    try:
        async with engine.begin() as connection:
            await connection.execute(text("SELECT pg_advisory_xact_lock(hashtext('migrate'))"))
            await _create_roles(connection, settings)
            await connection.run_sync(_upgrade, revision)
            await _list_writers(connection)
    except DBAPIError as error:
        # SQLAlchemy's own message quotes the statement, which can hold a role's password.
        raise Unavailable(
            f"PostgreSQL: {error.orig}\n"
            "Check DEALWRIGHT_DATABASE_URL. It must name the database's owner, who has CREATEROLE."
        ) from None
    finally:
        await engine.dispose()


def run_scripts(folder: Path) -> None:
    """For a revision: run the folder's SQL files, each of which may hold many statements."""
    connection = op.get_bind().connection
    for script in sorted(folder.glob("*.sql")):
        sql = script.read_text(encoding="utf-8")
        connection.run_async(lambda driver, sql=sql: driver.execute(sql))


async def _create_roles(connection: AsyncConnection, settings: Settings) -> None:
    existing = set(await connection.scalars(text("SELECT rolname FROM pg_roles")))
    statements = [
        f"CREATE ROLE {role}"
        for role in map(role_name, [*_GROUPS, *LOGINS])
        if role not in existing
    ]
    statements += [
        f"ALTER ROLE {role_name(login)} LOGIN PASSWORD '{role_password(settings, login)}'"
        for login in LOGINS
    ]
    statements += [
        f"GRANT {role_name(group)} TO {', '.join(map(role_name, members))}"
        for group, members in _GROUPS.items()
    ]
    for statement in statements:
        await connection.exec_driver_sql(statement)


def latest_revision() -> str | None:
    return ScriptDirectory.from_config(_config()).get_current_head()


def _upgrade(connection: Connection, revision: str) -> None:
    command.upgrade(_config(connection), revision)


def _config(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    location = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", location.replace("%", "%%"))
    return config


async def _list_writers(connection: AsyncConnection) -> None:
    # Rows are only added, since replicas of the last release still append their versions.
    await connection.execute(
        text("INSERT INTO writers VALUES (:role, :type) ON CONFLICT DO NOTHING"),
        [
            {"role": role_name(service), "type": type_}
            for type_, contract in EVENTS.items()
            for service in contract.WRITERS
        ],
    )
