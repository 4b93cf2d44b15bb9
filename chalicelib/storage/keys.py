"""Where each record lives in the table. These spellings are part of the stored format.

Each template needs a kind in `service/records/`, which says how its records are erased, exported and backed up.
"""

import re
from typing import Generic, TypeVarTuple

from chalicelib.storage import store
from chalicelib.storage.store import Key

Parts = TypeVarTuple("Parts")

FIRST, LAST = store.FIRST, store.LAST


class Template(Generic[*Parts]):
    """Two format strings that spell a key. Call it with a value for each name, in the order in which they appear."""

    def __init__(self, partition: str, sort: str) -> None:
        self.partition, self.sort = partition, sort
        self.prefix = sort.partition("{")[0]
        """Every sort key of this template begins with it."""
        self._split = partition.count("{")
        self._partition, self._sort = (re.sub(r"{\w+", "{", text).format for text in (partition, sort))

    def __call__(self, *parts: *Parts) -> Key:
        sort = self.sort if len(parts) == self._split else self._sort(*parts[self._split :])
        return tuple.__new__(Key, (self._partition(*parts), sort))


class DigestTemplate(Template[bytes]):
    """A template whose one part is a hash, which is spelt in hexadecimal."""

    def __call__(self, digest: bytes) -> Key:
        return Key(self._partition(digest.hex()), self.sort)


game = Template[str]("game#{game}", "game")
log = Template[str, int]("game#{game}", "log#{first_seq:09}")
round_result = Template[str, int]("game#{game}", "round#{number:03}")
counted = Template[str]("game#{game}", "counted")
reactions = Template[str, int]("game#{game}", "reactions#{seat}")
rematch_push = Template[str, int]("game#{game}", "rematch-push#{seat}")
unpairings = Template[str]("game#{game}", "unpairings")
follower = Template[str, str]("game#{game}", "follower#{screen}")
receipt_link = Template[str, str, str]("game#{game}", "receipt-link#{receipt_partition}/{receipt_sort}")
remains = Template[str]("game#{game}", "remains")
join_code = Template[str]("code#{code}", "code")
lobby = Template[str, int, str]("lobbies", "{variant}#{created_at:013}#{game}")
quick_match = Template[str, int, str]("quick#{variant}#{seat_count}{extras}", "slot")

player = Template[str]("player#{player}", "player")
active_game = Template[str, str]("player#{player}", "active#{game}")
done_game = Template[str, int, str]("player#{player}", "done#{ended_at:013}#{game}")
hidden_game = Template[str, str]("player#{player}", "hidden#{game}")
invitation = Template[str, int, str]("player#{player}", "invitation#{sent_at:013}#{game}")
withheld_invitation = Template[str, str]("player#{player}", "withheld#{game}")
declined_invitation = Template[str, str]("player#{player}", "declined#{game}")
receipt = Template[str, str]("player#{player}", "receipt#{key_digest}")
holidays = Template[str]("player#{player}", "holidays")
career = Template[str]("player#{player}", "career")
own_block = Template[str, str]("player#{player}", "block#mine#{blocked}")
others_block = Template[str, str]("player#{player}", "block#theirs#{blocker}")
# A case is the game's or the club's id, followed by a number if the reporter has reported that player there before.
own_report = Template[str, str, str]("player#{player}", "report#mine#{reported}#{case}")
others_report = Template[str, str, str]("player#{player}", "report#theirs#{reporter}#{case}")
report = Template[str, str, str]("reports", "about#{reported}#{reporter}#{case}")
board_entry = Template[str, int, int, str]("board#{variant}#{shard}", "entry#{order:06}#{player}")
board_top = Template[str]("board#{variant}", "top")

club = Template[str]("club#{club}", "club")
club_code = Template[str]("club-code#{code}", "code")
club_lobby = Template[str, int, str]("club#{club}", "lobby#{created_at:013}#{game}")
club_tournament = Template[str, int, str]("club#{club}", "tournament#{created_at:013}#{tournament}")
club_remains = Template[str]("club#{club}", remains.sort)
ended_club = Template[str]("ended-club#{club}", "ended")
membership = Template[str, str]("player#{player}", "club#{club}")
tournament = Template[str]("tournament#{tournament}", "tournament")
message = Template[str, int, str, str]("{game_or_club}", "message#{at:013}#{sender}#{key_digest}")
latest_messages = Template[str]("{game_or_club}", "latest-messages")
last_read = Template[str, str]("{game_or_club}", "last-read#{reader}")
own_message = Template[str, str]("player#{player}", "own-message#{key_digest}")

identity = DigestTemplate("identity#{digest}", "holder")
push_token = DigestTemplate("push#{digest}", "holder")
transfer_code = DigestTemplate("transfer#{digest}", "holder")
transfer_code_issuer = DigestTemplate("transfer#{digest}", "issuer")
recovery_key = DigestTemplate("recovery#{digest}", "holder")
ban = DigestTemplate("ban#{login}", "ban")
erased = Template[str]("erased#{player}", "erased")
app = Template[str]("apps", "app#{app}")
app_receipt = Template[str, str]("app#{app}", "receipt#{key_digest}")
app_player = Template[str, int, str]("app#{app}", "player#{created_at:013}#{player}")
# The scope is `all`, or the digest of an `external_ref`.
app_active_game = Template[str, str, int, str]("app-index#{app}#{scope}", "active#{created_at:013}#{game}")
app_done_game = Template[str, str, int, str](app_active_game.partition, "done#{created_at:013}#{game}")
screen = Template[str]("screen#{screen}", "screen")
screen_code = Template[str]("screen-code#{code}", "code")

ticket = DigestTemplate("ticket#{digest}", "ticket")
connection = Template[str]("connection#{connection}", "connection")
listener = Template[str, str]("{game_or_screen}", "socket#{connection}")
tally = Template[str, str]("{player_or_address}", "tally#{limit}")
waiting_webhook = Template[str]("outbox", "{job}")
uptime = Template[()]("uptime", "uptime")
web_push_key = Template[()]("web-push", "key")
retention = Template[()]("retention", "retention")

# Only format 2 wrote these.
format_2_lobby = Template[str, int, str]("lobbies#newer", lobby.sort)
format_2_outage_credit = Template[str]("game#{game}", "outage-credit")

GAME_SORT, PLAYER_SORT, CAREER_SORT = game.sort, player.sort, career.sort
APPS, LOBBIES, REPORTS = app.partition, lobby.partition, report.partition
UPTIME, RETENTION = uptime(), retention()
POINTERS = (active_game.prefix, done_game.prefix, hidden_game.prefix)
INVITATIONS = (invitation.prefix, withheld_invitation.prefix, declined_invitation.prefix)
BLOCK, REPORT = "block#", "report#"
"""These begin the sort keys of both players' records of a block, and of a report."""


def is_game(key: Key) -> bool:
    return key.sort == GAME_SORT


def is_message(key: Key) -> bool:
    return key.sort.startswith(message.prefix)


def is_followed(key: Key) -> bool:
    """Returns whether the stream worker hears of the record's changes."""
    return is_game(key) or is_message(key)


def linked_receipt(link: Key) -> Key:
    return Key(*link.sort.removeprefix(receipt_link.prefix).split("/"))


def address_partition(digest: bytes) -> str:
    return f"address#{digest.hex()}"


def last_part(text: str) -> str:
    """Returns the id that ends a partition or sort key."""
    return text.rpartition("#")[2]
