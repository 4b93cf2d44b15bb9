"""The `rummy` command."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from chalicelib import __version__
from chalicelib.common.settings import InvalidSettings, Settings, load_settings
from chalicelib.local.errors import CannotRun


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    try:
        arguments.run(arguments)
    except (CannotRun, InvalidSettings) as error:
        print(f"rummy: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        pass
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="rummy", description="A backend for turn-based Rummy.")
    parser.add_argument("--version", action="version", version=f"rummy-api {__version__}")
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")

    serve = commands.add_parser("serve", help="run the API on this machine", description="Run the API on this machine.")
    serve.add_argument(
        "--host", default="127.0.0.1", help="0.0.0.0 lets phones on your network in (default: %(default)s)"
    )
    serve.add_argument("--port", type=_port, default=8000, help="0 picks a free one (default: %(default)s)")
    serve.add_argument("--scenarios", action="store_true", default=None, help="allow games with a stacked first round")
    serve.add_argument(
        "--webhook-loopback", action="store_true", default=None, help="allow webhooks to this machine, over HTTP too"
    )
    _add_store_options(serve)
    serve.set_defaults(run=_serve)

    apps = commands.add_parser("apps", help="manage integrators' tokens", description="Manage integrators' tokens.")
    _add_app_actions(apps)
    return parser


def _add_app_actions(apps: argparse.ArgumentParser) -> None:
    actions = apps.add_subparsers(title="actions", dest="action", required=True, metavar="ACTION")
    for name, operand, purpose in (
        ("create", "NAME", "add an app and print its token"),
        ("list", None, "list the apps"),
        ("revoke", "ID", "end an app's token and remove its webhook"),
        ("rotate", "ID", "print a new token for an app, which keeps its players; any old token ends"),
    ):
        action = actions.add_parser(name, help=purpose, description=f"{purpose.capitalize()}.")
        if operand:
            action.add_argument("operand", metavar=operand)
        _add_store_options(action)
        action.set_defaults(run=_apps)


def _add_store_options(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--data", type=Path, metavar="FILE", help="the SQLite file (default: ~/.local/share/rummy-api/rummy.db)"
    )
    command.add_argument("--dynamodb-endpoint", metavar="URL", help="use a DynamoDB emulator, creating the table there")
    command.add_argument("--table", metavar="NAME", help="the table: on the emulator (default: rummy), or else on AWS")


def _settings(arguments: argparse.Namespace) -> Settings:
    settings = load_settings(
        **{name: value for name, value in vars(arguments).items() if name in Settings.model_fields}
    )
    if arguments.data and settings.table:
        raise CannotRun("--data names a SQLite file, so it cannot be used with a DynamoDB table or endpoint")
    return settings


def _serve(arguments: argparse.Namespace) -> None:
    from chalicelib.local.server import serve  # Slow to import, and --help does not need it.

    serve(_settings(arguments), arguments.host, arguments.port)


def _apps(arguments: argparse.Namespace) -> None:
    from chalicelib.local import apps_command

    if arguments.action == "list":
        apps_command.show_all(_settings(arguments))
    else:
        actions = {"create": apps_command.create, "revoke": apps_command.revoke, "rotate": apps_command.rotate}
        actions[arguments.action](_settings(arguments), arguments.operand)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("must be a number from 0 to 65535")
    return int(text)
