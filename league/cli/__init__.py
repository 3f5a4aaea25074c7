"""The `nertz` command. Each of its own commands is a module here; Django has the rest."""

import argparse
import gc
import importlib
import io
import os
import re
import sys
from collections.abc import Sequence

from league.cli.common import InputError
from league.core.command_errors import SetupError
from nertz_rules import RulesError

# Listed by hand so that `--help` imports none of them, and `score` neither Django nor Numba.
COMMANDS = {
    "start": "Serve the app to phones on this wifi",
    "test": "Run the tests",
    "score": "Score a sheet file",
    "ratings": "Rate the players in a sheet file",
    "simulate": "Play hands card by card and summarise them",
    "odds": "Forecast a game or a knockout",
    "schedule": "Seat a field over several rounds, with few repeats",
    "bracket": "Show the shape of a knockout",
    "import": "Bring a sheet into a club, or a whole club from its file",
    "export": "Save a club, a game or a ladder as a file",
    "backup": "Write everything to one file",
    "restore": "Read a backup",
    "links": "Print the way into each family, club and tournament",
    "password": "Give an organiser a new password, or an account",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    name, *rest = (sys.argv[1:] if argv is None else argv) or ["--help"]
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.settings")
    # At Python's own pace, collecting garbage is a fifth of the wait for imports and migrations.
    gc.set_threshold(50_000)
    _print_any_name()
    if name in ("--version", "version"):
        print(_version())
        return 0
    try:
        if name in (*COMMANDS, "-h", "--help"):
            _run(name, rest)
        else:
            from django.core.management import execute_from_command_line

            execute_from_command_line(["nertz", name, *rest])
    except (InputError, RulesError, SetupError) as error:
        print(f"nertz {name}: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _print_any_name() -> None:
    """On Windows, a file or a pipe would get a code page that lacks most of the world's letters."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        is_chosen = sys.stdout.isatty() or os.environ.get("PYTHONIOENCODING")
        sys.stdout.reconfigure(encoding=None if is_chosen else "utf-8", errors="backslashreplace")


def _version() -> str:
    import tomllib
    from importlib import metadata
    from pathlib import Path

    # A checkout runs without being installed.
    checkout = Path(__file__).resolve().parents[2]
    if (checkout / "manage.py").exists():
        project = tomllib.loads((checkout / "pyproject.toml").read_text(encoding="utf-8"))
        return str(project["project"]["version"])
    return metadata.version("nertz-league")


def _run(name: str, arguments: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="nertz", usage="nertz COMMAND [--help], or nertz --version"
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", prog="nertz")
    for each, purpose in COMMANDS.items():
        # An abbreviation in a script would break when a release adds a flag that begins alike.
        options = commands.add_parser(each, help=purpose, description=purpose, allow_abbrev=False)
        if each == name:
            command = importlib.import_module(f"league.cli.{name}")
            options.add_argument("--json", action="store_true", help="print JSON alone")
            command.add_arguments(options)
    args, unknown = parser.parse_known_args([name, *_with_negative_values_joined(arguments)])
    if "passed_on" in args:
        args.passed_on = unknown
    elif unknown:
        commands.choices[name].error(f"unrecognized arguments: {' '.join(unknown)}")
    command.run(args)


def _with_negative_values_joined(arguments: Sequence[str]) -> list[str]:
    """Argparse would take the list in `--totals -5,20` for an option."""
    joined: list[str] = []
    for argument in arguments:
        if joined and re.fullmatch(r"--[\w-]+", joined[-1]) and re.match(r"-\.?\d", argument):
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    return joined
