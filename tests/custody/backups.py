"""PostgreSQL's own programs, run as the owner, who is no superuser."""

import asyncio
import subprocess
import sys

from dealwright.infra.embedded.programs import postgres_bin


async def run(program, *arguments, input=None):
    command = [postgres_bin() / program, *arguments]
    done = await asyncio.to_thread(subprocess.run, command, input=input, capture_output=True)
    sys.stderr.write(done.stderr.decode())
    done.check_returncode()
    return done.stdout


async def dump(url, *options):
    return await run("pg_dump", "--enable-row-security", "--no-comments", *options, url)
