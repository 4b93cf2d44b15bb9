"""`rummy serve`."""

from argparse import ArgumentTypeError, Namespace

from chalicelib.local.commands.arguments import Commands, add_command, settings_of


def register(commands: Commands) -> None:
    command = add_command(commands, "serve", "run the API on this machine", _serve, reports=False)
    command.add_argument(
        "--host", default="127.0.0.1", help="0.0.0.0 lets phones on your network in (default: %(default)s)"
    )
    command.add_argument("--port", type=_port, default=8000, help="0 picks a free one (default: %(default)s)")
    command.add_argument(
        "--scenarios", action="store_true", default=None, help="allow games with a stacked first round"
    )
    command.add_argument(
        "--webhook-loopback",
        action="store_true",
        default=None,
        help="allow webhooks and alerts to this machine, over HTTP too",
    )


def _serve(arguments: Namespace) -> None:
    from chalicelib.local.server import serve  # Slow to import, and no other command needs it.

    serve(settings_of(arguments), arguments.host, arguments.port)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError("must be a number from 0 to 65535")
    return int(text)
