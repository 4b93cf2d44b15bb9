"""`rummy reports`."""

from argparse import Namespace

from chalicelib.local.commands.arguments import Commands, add_command, add_group, backend_of, pasted_id
from chalicelib.local.commands.terminal import counted, listing, report, time_or_none
from chalicelib.service.operator.moderation import resolve
from chalicelib.storage.reports import Report, each_report


def register(commands: Commands) -> None:
    actions = add_group(commands, "reports", "read what players have reported")
    listed = add_command(actions, "list", "list the open reports, oldest first", _list)
    listed.add_argument("--all", action="store_true", help="with those that are resolved")
    resolved = add_command(actions, "resolve", "mark a report as dealt with", _resolve)
    resolved.add_argument("id", metavar="ID", type=pasted_id, help="a report's, or a player's for all about them")


def report_facts(filed: Report) -> dict[str, object]:
    """The players' own words come last, where they cannot pass for another column."""
    return {
        "id": filed.id,
        "created_at": time_or_none(filed.at),
        "resolved_at": time_or_none(filed.resolved_at),
        "reason": filed.reason,
        "player_id": filed.player_id,
        "game_id": filed.game_id or None,
        "club_id": filed.club_id,
        "reporter_id": filed.reporter_id,
        "name": filed.name,
        "note": filed.note,
        "message": filed.message,
    }


def _list(arguments: Namespace) -> None:
    with backend_of(arguments) as backend:
        found = (each.report for each in counted(each_report(backend.store), "Reports read", every=1000))
        wanted = sorted((each for each in found if arguments.all or each.resolved_at is None), key=lambda each: each.at)
    facts = list(map(report_facts, wanted))
    report(arguments, facts, f"{'Reports' if arguments.all else 'Open reports'}: {len(facts)}", *listing(facts))


def _resolve(arguments: Namespace) -> None:
    with backend_of(arguments) as backend:
        facts = list(map(report_facts, resolve(backend, arguments.id)))
    report(arguments, facts, f"Resolved: {len(facts)}", *listing(facts))
