"""Installs conda-forge's packages: CACHE PREFIX PLATFORM REQUIREMENT...

This is a script for the Python of the tools, which alone has py-rattler.
"""

import asyncio
import os
import sys
from pathlib import Path


async def create(cache: Path, prefix: Path, platform_name: str, requirements: list[str]) -> None:
    import rattler

    platform = rattler.Platform(platform_name) if platform_name else rattler.Platform.current()
    records = await rattler.solve(
        ["conda-forge"],
        requirements,
        gateway=rattler.Gateway(cache_dir=cache / "index"),
        platforms=[platform, "noarch"],
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    print(f"{len(records)} packages, {sum(record.size or 0 for record in records) / 1e6:.0f} MB", flush=True)
    await rattler.install(records, prefix, cache_dir=cache / "packages", platform=platform)


if __name__ == "__main__":
    cache_folder, prefix_folder, for_platform, *wanted = sys.argv[1:]
    try:
        asyncio.run(create(Path(cache_folder), Path(prefix_folder), for_platform, wanted))
    except Exception as error:  # py-rattler's errors have no common base
        sys.exit(f"{type(error).__name__}: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
    # One of py-rattler's threads may still be at work, and can crash a Python that shuts down in the usual way.
    os._exit(0)
