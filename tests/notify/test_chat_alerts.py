"""Alerts in a chat: what each service is sent, what the text says, and when it is sent."""

import json
import re
from email.header import decode_header, make_header
from string import Formatter

import pytest

from chalicelib.notify.alerts.wording import catalogues
from chalicelib.notify.deliveries import Undelivered
from tests.support.moves import ABOUT_TO_END, DRAW, GO_OUT, discard, pass_turn
from tests.support.people import DAY, block, guests, invite, seated
from tests.support.stacks import InMemory, Integrator

PAGE = "https://cards.example/"
JOINER = "\N{WORD JOINER}"


def set_chat(player, receiver, form="ntfy", **body):
    headers = {"Host": "cards.example", "X-Forwarded-Proto": "https"}
    return player.call("PUT", "/v1/me/alerts", {"url": f"{receiver.url}/secret", "format": form, **body}, headers).ok


def send_test(player):
    return player.post("/v1/me/alerts/test")


def chat_of(player):
    return player.get("/v1/me").ok.get("alerts_format")


def heard(stack, receiver):
    """Returns the title and the first line of each message to ntfy since the last call."""
    stack.settle()
    requests, receiver.requests[:] = receiver.requests[:], []
    titles = (str(make_header(decode_header(each.headers["title"]))) for each in requests)
    return [(title, each.body.decode().partition("\n")[0]) for title, each in zip(titles, requests, strict=True)]


def bobs_turn(stack, receiver, form, name="Ada", variant="basic", **body):
    """Returns the request that tells Bob of his turn, and the link that it should have."""
    ada, bob = players = guests(stack, name, "Bob")
    game = seated(ada, bob, variant=variant, scenario=ABOUT_TO_END)
    stack.settle()
    set_chat(bob, receiver, form, **body)
    pass_turn(game, players)
    stack.settle()
    (request,) = receiver.requests
    assert (request.method, request.path) == ("POST", "/secret")
    return request, f"{PAGE}#game/{game['id']}"


def test_discord_gets_content_with_mentions_and_embeds_off(stack, receiver):
    request, link = bobs_turn(stack, receiver, "discord")
    assert request.headers["content-type"] == "application/json"
    assert json.loads(request.body) == {
        "content": f"**Your turn in Basic Rummy**\nFor Bob: You are playing with Ada. You have 3 days left.\n{link}",
        "allowed_mentions": {"parse": []},
        "flags": 4,
    }


def test_slack_gets_a_link_and_plain_text(stack, receiver):
    request, link = bobs_turn(stack, receiver, "slack")
    body = "For Bob: You are playing with Ada. You have 3 days left."
    assert request.headers["content-type"] == "application/json"
    assert json.loads(request.body) == {
        "text": f"Your turn in Basic Rummy\n{body}\n{link}",
        "mrkdwn": False,
        "blocks": [
            {
                "type": "section",
                "text": {"type": "mrkdwn", "text": f"*<{link}|Your turn in Basic Rummy>*", "verbatim": True},
            },
            {"type": "section", "text": {"type": "plain_text", "text": body, "emoji": False}},
        ],
        "unfurl_links": False,
    }


def test_ntfy_gets_a_title_a_link_to_click_and_the_text_in_the_players_language(stack, receiver):
    request, link = bobs_turn(stack, receiver, "ntfy", "Zoë", "romme", language="de")
    assert (request.headers["title"].isascii(), request.headers["click"]) == (True, link)
    assert request.body.decode().endswith(f"\n{link}")
    assert heard(stack, receiver) == [
        ("Du bist bei Rommé dran", "Für Bob: Du spielst mit Zoë. Du hast noch 3 Tage Zeit.")
    ]


@pytest.mark.parametrize("form", ["discord", "slack", "ntfy"])
@pytest.mark.parametrize(
    "name", ["@everyone @here", "<!channel> <@U1> <#C1>", "[a](https://b.example) c.example", "*_~`|{0}\\"]
)
def test_a_name_pings_nobody_and_makes_no_link_or_markup(stack, receiver, form, name):
    request, _ = bobs_turn(stack, receiver, form, name)
    message = {"text": request.body.decode()} if form == "ntfy" else json.loads(request.body)
    written = re.search("playing with (.*)\\. You have", message.get("content") or message["text"])[1]

    assert not re.search(r"[@#]\w|://|\w\.\w", written)
    if form == "discord":
        assert re.fullmatch(rf"(\\[^\w\s]|\\_|[^\W_]|[ {JOINER}])*", written)
        written = re.sub(r"\\(.)", r"\1", written)
    if form == "slack":
        assert not set("<>") & set(written)
        assert written in message["blocks"][1]["text"]["text"]
        written = written.replace("&lt;", "<").replace("&gt;", ">")
    assert written.replace(JOINER, "") == name


def test_a_client_with_a_page_of_its_own_is_linked_to(stack, receiver):
    request, link = bobs_turn(stack, receiver, "ntfy", page_url="https://mine.example/play")
    assert request.headers["click"] == link.replace(PAGE, "https://mine.example/play")


def test_missed_turns_are_warned_of_before_the_last_and_their_cost_is_told(stack, receiver):
    ada, bob, cy = players = guests(stack, "Ada", "Bob", "Cy")
    set_chat(bob, receiver)
    game = seated(ada, bob, cy, turn_seconds=DAY)
    told, flagged = [], []
    while not (game := bob.view(game))["seats"][1]["has_left"]:
        if game["round"]["turn"] != 1:
            pass_turn(game, players)
            continue
        assert game["seats"][1].get("last_chance", False) == (len(told) == 4)
        for share in (0.75, 0.25):
            stack.follow()
            flagged.append(stack.queue.queued[-1].notice.payload().get("last_chance"))
            told.append(heard(stack, receiver)[-1:])
            stack.clock.advance(DAY * share)
            stack.sweep()

    others, warning = (
        "You are playing with Ada, Cy.",
        "You have missed two turns. If you miss this one too, you lose your seat.",
    )
    assert told[1::2] == [
        *[[("Still your turn in Basic Rummy", f"For Bob: {others} You have 6 hours left.")]] * 2,
        [("Still your turn in Basic Rummy", f"For Bob: {warning} {others} You have 6 hours left.")],
    ]
    assert told[4] == [("Your turn in Basic Rummy", f"For Bob: {warning} {others} You have 24 hours left.")]
    assert flagged == [None] * 4 + [True] * 2
    cost = "You missed three turns in a row. The computer plays for you until you take the seat back."
    assert heard(stack, receiver) == [("You lost your seat in Basic Rummy", f"For Bob: {cost}")]


def test_an_invitation_a_removal_an_ending_and_a_rematch_are_told(stack, receiver):
    ada, bob = guests(stack, "Ada", "Bob")
    set_chat(bob, receiver)
    lobby = ada.create(seat_count=3)
    invite(ada, lobby, bob).ok
    assert heard(stack, receiver) == [("An invitation to Basic Rummy", "For Bob: Ada invites you.")]

    bob.act(lobby, "accept").ok
    ada.act(lobby, "kick", {"player_id": bob.id}).ok
    assert heard(stack, receiver) == [
        ("You lost your seat in Basic Rummy", "For Bob: The host removed you from the table.")
    ]

    game = ada.move(seated(ada, bob, scenario=ABOUT_TO_END, rules={"max_rounds": 1}), *GO_OUT).ok["game"]
    assert heard(stack, receiver) == [("Your game of Basic Rummy is over", "For Bob: First place: Ada.")]

    ada.act(game, "rematch").ok
    assert heard(stack, receiver) == [("A rematch of Basic Rummy", "For Bob: Ada wants to play again.")]

    game = seated(ada, bob, scenario=ABOUT_TO_END)
    ada.act(game, "leave").ok
    assert heard(stack, receiver) == [("Your game of Basic Rummy is over", "For Bob: You won.")]


def test_a_partner_is_told_of_the_sides_win(stack, receiver):
    ada, bob, cy, dee = guests(stack, "Ada", "Bob", "Cy", "Dee")
    set_chat(cy, receiver)
    game = seated(ada, bob, cy, dee, variant="canasta")
    for player in (bob, dee):
        player.act(game, "leave").ok
    assert heard(stack, receiver)[-1] == ("Your game of Canasta is over", "For Cy: You won.")


def test_a_blocked_player_cannot_set_off_an_alert(stack, receiver):
    ada, bob = guests(stack, "Ada", "Bob")
    set_chat(bob, receiver)
    block(bob, ada).ok
    invite(ada, ada.create(), bob).ok
    assert heard(stack, receiver) == []


def test_a_player_is_not_alerted_to_what_their_own_move_brought_about(stack, receiver):
    ada = stack.guest()
    scenario = ABOUT_TO_END | {"stock": ["4H", "6C", "9D", "2H"]}
    game = ada.create(bots=["easy"], scenario=scenario)
    stack.settle()
    set_chat(ada, receiver)
    ada.play(game, DRAW).ok
    assert ada.play(game, discard("4H")).ok["game"]["waiting_for"] == [0]
    assert heard(stack, receiver) == []


def test_a_turn_that_has_been_played_meanwhile_is_not_announced(stack, receiver):
    ada, bob = players = guests(stack, "Ada", "Bob")
    game = seated(ada, bob, scenario=ABOUT_TO_END | {"stock": ["4H", "6C", "9D", "2H"]})
    set_chat(bob, receiver)
    pass_turn(pass_turn(game, players), players)
    stack.clock.advance(5)
    assert heard(stack, receiver) == []


def test_a_live_turn_is_not_announced_to_one_who_is_at_the_table(stack, receiver):
    ada, bob = players = guests(stack, "Ada", "Bob")
    game = seated(ada, bob, scenario=ABOUT_TO_END, turn_seconds=60)
    set_chat(bob, receiver)
    stack.listen(bob)
    pass_turn(game, players)
    assert heard(stack, receiver) == []


def test_the_test_message_is_sent_at_once_and_the_url_is_never_shown(stack, receiver):
    bob = stack.guest("Bob")
    assert send_test(bob).code == "not_found"
    assert (set_chat(bob, receiver), receiver.requests, chat_of(bob)) == ({"format": "ntfy"}, [], "ntfy")

    send_test(bob).ok

    assert receiver.requests[0].headers["click"] == PAGE
    assert heard(stack, receiver) == [("Alerts work", "For Bob: You will hear it here when it is your turn.")]
    assert not [path for path in ("/v1/me", "/v1/me/export", "/v1/me/devices") if "secret" in bob.get(path).text]
    for _ in range(2):
        bob.call("DELETE", "/v1/me/alerts").ok
    assert (chat_of(bob), send_test(bob).code) == (None, "not_found")


@pytest.mark.parametrize(
    ("form", "status", "is_kept"),
    [
        ("discord", 404, False),
        ("discord", 403, True),
        ("slack", 410, False),
        ("slack", 302, True),
        ("ntfy", 403, False),
        ("ntfy", 429, True),
    ],
)
def test_only_a_dead_address_is_removed_and_the_log_never_has_it(deployed, receiver, capsys, form, status, is_kept):
    receiver.answer = lambda _: (status,)
    bobs_turn(deployed, receiver, form)
    assert len(deployed.waiting) == is_kept

    tester = deployed.guest()
    set_chat(tester, receiver, form)
    problem = send_test(tester).json
    assert (problem["code"], problem.get("reason")) == ("alert_failed", None if is_kept else "address_removed")
    assert bool(chat_of(tester)) == is_kept
    assert "secret" not in capsys.readouterr().out + str(deployed.waiting) + str(problem)


def test_a_dead_address_is_removed_but_not_one_that_was_set_meanwhile(stack, receiver):
    ada, bob = players = guests(stack, "Ada", "Bob")
    game = seated(ada, bob, scenario=ABOUT_TO_END | {"stock": ["4H", "6C", "9D", "2H"]})
    set_chat(bob, receiver)

    def be_replaced(_):
        set_chat(bob, receiver, "slack", url=f"{receiver.url}/new")
        return (404,)

    receiver.answer = be_replaced
    game = pass_turn(game, players)
    stack.settle()
    assert chat_of(bob) == "slack"

    receiver.answer = lambda _: (404,)
    pass_turn(pass_turn(game, players), players)
    stack.settle()
    assert chat_of(bob) is None


def test_one_player_cannot_use_up_the_servers_ration(receiver):
    stack = InMemory(max_chat_alerts_per_hour=2)
    ada, bob = players = guests(stack, "Ada", "Bob")
    game = seated(ada, bob, scenario=ABOUT_TO_END)
    for _ in range(2):
        set_chat(bob, receiver)
        send_test(bob).ok
    assert send_test(bob).json["limit_name"] == "max_chat_alerts_per_hour"
    pass_turn(game, players)
    assert len(heard(stack, receiver)) == 2

    stack.clock.advance(3660)
    send_test(bob).ok


def test_an_address_that_the_operator_no_longer_allows_gets_nothing(stack, receiver):
    ada, bob = players = guests(stack, "Ada", "Bob")
    game = seated(ada, bob, scenario=ABOUT_TO_END)
    set_chat(bob, receiver)
    stack.rewire(settings=stack.backend.settings.model_copy(update={"webhook_loopback": False}))
    pass_turn(game, players)
    with pytest.raises(Undelivered):
        stack.settle()
    assert (send_test(bob).code, receiver.requests) == ("alert_failed", [])


def test_alerts_that_a_stolen_phone_set_end_when_it_is_signed_out(stack, receiver):
    owner = stack.guest()
    thief = stack.second_device(owner)
    set_chat(thief, receiver)
    _, stolen = devices = owner.get("/v1/me/devices").ok["items"]
    assert [each.get("ends_alerts") for each in devices] == [None, True]
    owner.call("DELETE", f"/v1/me/devices/{stolen['id']}").ok
    assert chat_of(owner) is None


def test_an_app_cannot_set_alerts_and_a_deleted_player_leaves_no_address(stack, receiver):
    member = Integrator(stack).player("member")
    assert member.call("PUT", "/v1/me/alerts", {"url": "ntfy.sh/topic"}).code == "invalid_request"
    set_chat(guest := stack.guest(), receiver)
    guest.call("DELETE", "/v1/me").ok
    assert not [item for item in stack.items() if b"secret" in item.data]


def test_every_language_has_every_message_with_the_same_arguments():
    def arguments(messages):
        return {key: {name for _, name, *_ in Formatter().parse(text) if name} for key, text in messages.items()}

    assert set(catalogues()) >= {"en", "de"}
    for messages in catalogues().values():
        assert arguments(messages) == arguments(catalogues()["en"])
