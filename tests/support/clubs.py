"""Clubs, tournaments and messages, as a client sends them."""

ONE_ROUND = {"variant": "basic", "rules": {"max_rounds": 1}, "turn_seconds": 60}


def club_of(organiser, *members, name="Tuesday club"):
    club = organiser.post("/v1/clubs", {"name": name}).ok
    for member in members:
        join(member, club).ok
    return read(organiser, club)


def crowd(api, count):
    """A club of new guests, the first of whom organises it."""
    players = [api.guest(f"Member {number}") for number in range(count)]
    return club_of(*players), players


def path(thing):
    kind = "tournaments" if "format" in thing else "games" if "seats" in thing else "clubs"
    return f"/v1/{kind}/{thing['id']}"


def read(player, thing):
    return player.get(path(thing)).ok


def do(player, thing, verb, **body):
    return player.post(f"{path(thing)}/{verb}", body)


def join(player, club):
    return player.post("/v1/clubs/join", {"code": club["join_code"]})


def remove(organiser, club, player):
    return organiser.call("DELETE", f"{path(club)}/members/{player.id}")


def organise(organiser, club, player, method="PUT"):
    return organiser.call(method, f"{path(club)}/organisers/{player.id}")


def board(player, club):
    entries = player.get(f"{path(club)}/leaderboard").ok["items"]
    return [(each["rank"], each["name"], each["points"], each["played"], each["won"]) for each in entries]


def announce(organiser, club, format="swiss", table=ONE_ROUND, **more):
    return organiser.post(f"{path(club)}/tournaments", {"name": "Cup", "format": format, "table": table, **more})


def started(club, players, *choices, **more):
    """A tournament that all the players have entered, and that the first has started."""
    tournament = announce(players[0], club, *choices, **more).ok
    for player in players:
        do(player, tournament, "enter").ok
    return do(players[0], tournament, "start").ok


def tables(tournament):
    """Those of the latest round."""
    return tournament["rounds"][-1]["tables"]


def seated_at(table, players):
    by_id = {player.id: player for player in players}
    return [by_id[seat["player_id"]] for seat in table["seats"]]


def table_of(player, tournament):
    return next(table for table in tables(tournament) if any(seat["player_id"] == player.id for seat in table["seats"]))


def game_of(table):
    return {"id": table["game_id"], "seats": table["seats"]}


def standing(player, tournament):
    return next(each for each in tournament["standings"] if each["player_id"] == player.id)


def say(player, room, text, key=None):
    return player.keyed(f"{path(room)}/messages", {"text": text}, key)


def heard(player, room, query=""):
    """The texts of the first page, oldest first."""
    return [each["text"] for each in reversed(player.get(f"{path(room)}/messages{query}").ok["items"])]


def unread(player):
    counts = player.get("/v1/games").ok["counts"]
    return counts.get("unread_messages", 0), counts.get("unread_club_messages", 0)
