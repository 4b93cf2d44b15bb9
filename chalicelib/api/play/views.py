"""What a check of staged actions shows."""

from chalicelib.api.games.meld_views import melds_view
from chalicelib.api.http.problems import problem
from chalicelib.api.play import shapes
from chalicelib.rummy.cards import names
from chalicelib.rummy.moves import Preview
from chalicelib.rummy.rules import Rules


def check_view(rules: Rules, preview: Preview) -> shapes.MoveCheck:
    view: shapes.MoveCheck = {
        "valid": preview.is_valid,
        "complete": preview.problem is None,
        "hand": names(sorted(preview.hand)),
        "melds": melds_view(rules, preview.owners, preview.melds),
        "opening_value": preview.opening_value,
        "jokers_owed": preview.jokers_owed,
        "goes_out": preview.goes_out,
    }
    if preview.problem is not None:
        view["problem"] = problem(preview.problem)
    return view
