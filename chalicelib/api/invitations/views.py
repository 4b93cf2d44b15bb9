"""A lobby as one who is invited sees it."""

from chalicelib.api.games.rule_options import rules_view
from chalicelib.api.games.views import outline_view, settings_view
from chalicelib.api.invitations import shapes
from chalicelib.common.timestamps import timestamp
from chalicelib.games.game import Game


def invitation_view(game: Game, player_id: str) -> shapes.Invitation:
    invitation, host = game.open_invitation_for(player_id), game.seats[game.host]
    assert invitation is not None
    assert host.player_id is not None
    view: shapes.Invitation = {
        "game_id": game.id,
        "from": {"id": host.player_id, "name": host.name},
        "variant": game.rules.variant,
        "rules": rules_view(game.rules),
        "settings": settings_view(game),
        "seats": outline_view(game)["seats"],
        "created_at": timestamp(invitation.at),
    }
    if game.rematch_of is not None:
        view["rematch_of"] = game.rematch_of
    return view
