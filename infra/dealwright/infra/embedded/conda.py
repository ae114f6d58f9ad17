"""`python -m … CHANNEL PREFIX SPEC…` installs conda packages.

A process of its own, so that the download has a deadline and its own umask, and the solver's
threads and memory do not stay in a server that runs for months.
"""

import asyncio
import sys

import rattler


async def install(channel: str, prefix: str, *specs: str) -> None:
    machine = rattler.VirtualPackage.detect()
    packages = await rattler.solve([channel], specs, virtual_packages=machine)
    await rattler.install(packages, prefix, show_progress=False)


if __name__ == "__main__":
    try:
        asyncio.run(install(*sys.argv[1:]))
    except Exception as error:  # rattler's errors share no base class
        sys.exit(str(error))
