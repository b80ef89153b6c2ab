"""The command line."""


def main() -> None:
    # Imported here, since an operator's own commands import this package, and the app imports them.
    from conformance.cli.app import run_app

    run_app()
