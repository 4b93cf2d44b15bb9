"""How release 0.1.0 reads its records, with nothing from today's code. Frozen: never change it.

It is stricter in one way. The release wrote every field, so here none has a default.
"""

from collections import namedtuple

import msgpack

_FIELDS = {
    "Rules": "decks jokers hand_size opening_points ace_high ace_points joker_points joker_swap rediscard empty_stock "
    "scoring stalemate_turns target_score max_rounds",
    "TableSettings": "seat_count turn_seconds next_round visibility hints",
    "Seat": "player_id name bot score missed_turns last_move_seq left left_seq played_on said_finish",
    "Meld": "kind cards rank",
    "Round": "hands stock discard melds owners opened seed dealer turn step taken barred idle_turns shuffles ending",
    "Memory": "pile stock held shed hidden",
    "RoundResult": "number reason winner seed dealer hands gains scores",
    "GameResult": "reason standings",
    "Scenario": "hands discard stock melds opened scores turn",
    "Game": "id variant rules settings seats join_code watch_secret created_at updated_at version event_seq status "
    "host deadline was_reminded round round_number round_first_seq memory last_round result rematch_id scenario kicked "
    "departed",
    "Commit": "version first_seq at packed_events mover fingerprint",
    "Player": "id name created_at devices deleted_at identities transfer_code sockets app_id external_id",
    "Device": "id token_hash created_at name push",
    "PushAddress": "platform digest endpoint_arn types",
    "Identity": "provider digest linked_at",
    "TransferCode": "digest expires_at",
    "Socket": "connection_id device_id expires_at",
    "App": "id name created_at token_hash webhook_url webhook_secret",
    "Screen": "id token_hash expires_at game_id paired_by",
    "Subscriber": "player_id device_id app_id screen_id watched_game_id token_hash",
    "Connection": "id subscriber opened_at expires_at is_greeted places",
    "Listener": "connection_id expires_at watch_token_hash since_version paired_by",
    "Ticket": "subscriber expires_at",
    "Receipt": "game_id fingerprint",
}
_EVENTS = {
    "DrewStock": "seat card automatic",
    "DrewDiscard": "seat card discard_top",
    "PutBack": "seat card automatic",
    "Discarded": "seat card automatic",
    "Melded": "seat cards meld_id owner meld",
    "LaidOff": "seat cards meld_id owner meld",
    "JokerSwapped": "seat card meld_id owner meld",
    "StockRebuilt": "stock_count discard_top",
    "PlayerJoined": "player_id",
    "PlayerLeft": "player_id seat reason",
    "PlayerReturned": "player_id seat",
    "RoundStarted": "round_number dealer turn stock_count discard_top deal_commitment hands",
    "TurnTimedOut": "seat",
    "HostChanged": "seat",
    "Decided": "seat choice",
    "RoundEnded": "result",
    "GameEnded": "result",
    "RematchCreated": "rematch_id",
}
"""In the order of their tags."""
_NESTED = {
    "Game": {
        "rules": "Rules",
        "settings": "TableSettings",
        "seats": ["Seat"],
        "round": "Round",
        "memory": "Memory",
        "last_round": "RoundResult",
        "result": "GameResult",
        "scenario": "Scenario",
    },
    "Round": {"melds": ["Meld"]},
    "Melded": {"meld": "Meld"},
    "LaidOff": {"meld": "Meld"},
    "JokerSwapped": {"meld": "Meld"},
    "RoundEnded": {"result": "RoundResult"},
    "GameEnded": {"result": "GameResult"},
    "Player": {
        "devices": ["Device"],
        "identities": ["Identity"],
        "transfer_code": "TransferCode",
        "sockets": ["Socket"],
    },
    "Device": {"push": "PushAddress"},
    "Connection": {"subscriber": "Subscriber"},
    "Ticket": {"subscriber": "Subscriber"},
}
_BY_SORT_KEY = {
    "player": "Player",
    "app": "App",
    "screen": "Screen",
    "connection": "Connection",
    "socket": "Listener",
    "ticket": "Ticket",
    "receipt": "Receipt",
}
_TYPES = {name: namedtuple(name, fields) for name, fields in (_FIELDS | _EVENTS).items()}


def unpack(data):
    assert data[0] == 1, "this release reads records of format 1 only"
    return msgpack.unpackb(data[1:], use_list=False)


def read_game(data):
    """The game, and the commits of its tail."""
    game, tail, _ = unpack(data)
    return _read("Game", game), _read(["Commit"], tail)


def read_log(data):
    return _read(["Commit"], unpack(data))


def events_of(commit):
    packed = msgpack.unpackb(commit.packed_events, use_list=False)
    return [_read(list(_EVENTS)[tag], fields) for tag, *fields in packed]


def read_other(sort_key, data):
    kind = _BY_SORT_KEY.get(sort_key.partition("#")[0])
    return _read(kind, unpack(data)) if kind else unpack(data)


def _read(kind, fields):
    if isinstance(kind, list):
        return tuple(_read(kind[0], each) for each in fields)
    record = _TYPES[kind](*fields)
    nested = {name: (inner, getattr(record, name)) for name, inner in _NESTED.get(kind, {}).items()}
    return record._replace(**{name: _read(*each) for name, each in nested.items() if each[1] is not None})
