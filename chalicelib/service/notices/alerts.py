"""Setting up alerts for a browser or a chat, and sending them. An address is checked again at each use."""

from collections.abc import Collection
from urllib.parse import urlsplit

from chalicelib.accounts.players import Browser, ChatAddress, Player, PushAddress
from chalicelib.common import telemetry
from chalicelib.common.refusals import Refusal, invalid_field
from chalicelib.notify import posting
from chalicelib.notify.alerts import addresses
from chalicelib.notify.alerts.chat import FORMATS
from chalicelib.notify.alerts.wording import Alert, Wording
from chalicelib.notify.deliveries import Gone, Undelivered
from chalicelib.notify.guard import Forbidden, is_loopback
from chalicelib.notify.notices import Notice
from chalicelib.service import limits
from chalicelib.service.accounts.players import load_player, save_player
from chalicelib.service.backend import Backend, retried
from chalicelib.service.notices import push
from chalicelib.service.tables.listing import is_waiting_for
from chalicelib.storage.players import find_player
from chalicelib.storage.web_push import SigningKey, add_signing_key, find_signing_key

DEADLINE_SECONDS = 10.0
KEY_CACHE_TIME = 60 * 1000
"""The signing key is read again after this long, since a restore can bring another."""
NO_CONTACT = "mailto:nobody@example.com"
"""Apple refuses a sender at localhost."""


@retried
def signing_key(backend: Backend) -> SigningKey:
    """Makes the key at first use."""
    read_at, cached = backend.channels.signing_key or (0, None)
    if cached is not None and backend.clock() < read_at + KEY_CACHE_TIME:
        return SigningKey(*cached)
    key = find_signing_key(backend.store)
    if key is None:
        from chalicelib.notify.alerts import web_push

        add_signing_key(backend.store, key := SigningKey(*web_push.new_key_pair(backend.rng)))
    backend.channels.signing_key = backend.clock(), key
    return key


def register_browser(
    backend: Backend, player_id: str, device_id: str, endpoint: str, types: Collection[str], browser: Browser
) -> None:
    from chalicelib.notify.alerts import web_push

    _require_alerts(backend)
    try:
        addresses.check_push_endpoint(endpoint, backend.settings)
    except Forbidden as reason:
        raise invalid_field("token", str(reason)) from None
    if not web_push.is_public_key(browser.p256dh):
        raise invalid_field("keys.p256dh", "is not a P-256 public key")
    push.register(backend, player_id, device_id, "web", endpoint, types, browser)


def set_chat(
    backend: Backend, player_id: str, device_id: str, url: str, named_format: str | None, language: str, page_url: str
) -> str:
    """Returns the format."""
    _require_alerts(backend)
    try:
        found = addresses.chat_format(url, named_format, backend.settings)
    except Forbidden as reason:
        raise invalid_field("url", str(reason)) from None
    save_chat(backend, player_id, ChatAddress(url, found, language, page_url, device_id))
    return found


@retried
def save_chat(backend: Backend, player_id: str, chat: ChatAddress | None) -> None:
    stored = load_player(backend, player_id)
    save_player(backend, stored, stored.player._replace(chat=chat))


def send_test(backend: Backend, player: Player) -> None:
    """Sends it at once, so that the answer can say whether it arrived."""
    _require_alerts(backend)
    if (chat := player.chat) is None:
        raise Refusal("not_found", "You have no chat alerts. Set them with PUT /v1/me/alerts.")
    limits.spend(backend, limits.CHAT_ALERTS, limits.of_player(player.id))
    try:
        _post_to_chat(backend, player, chat, _wording_for(chat).test())
    except Gone:
        _drop_chat(backend, player.id, chat)
        detail = "The chat does not know that address, so it has been removed."
        raise Refusal("alert_failed", detail, reason="address_removed") from None
    except Undelivered as failure:
        raise Refusal("alert_failed", f"The chat did not take the message: {failure}.") from None


def send_to_chat(backend: Backend, player: Player, notice: Notice, details: push.PushDetails) -> None:
    """Raises Undelivered. Past the player's limit it sends nothing, since the services ration the server as a whole."""
    chat = player.chat
    if chat is None or (alert := _alert(backend, _wording_for(chat), player.id, notice, details)) is None:
        return
    try:
        limits.spend(backend, limits.CHAT_ALERTS, limits.of_player(player.id))
        _post_to_chat(backend, player, chat, alert)
    except Gone:
        _drop_chat(backend, player.id, chat)
    except Refusal as refusal:
        telemetry.note(code=refusal.code)


def send_to_browser(
    backend: Backend, player_id: str, address: PushAddress, notice: Notice, details: push.PushDetails
) -> None:
    """Raises Gone or Undelivered."""
    from chalicelib.notify.alerts import web_push

    browser, endpoint = address.browser, address.endpoint
    if browser is None or (alert := _alert(backend, Wording(browser.language), player_id, notice, details)) is None:
        return
    try:
        addresses.check_push_endpoint(endpoint, backend.settings)
    except Forbidden as reason:
        raise Undelivered(f"the URL {reason}") from None
    message = {**notice.payload(), **alert._asdict(), "badge": details.badge}
    contact = _contact(backend.settings.support_url, browser.page_url)
    signature = web_push.authorization(signing_key(backend).private, endpoint, contact, backend.clock())
    _send(backend, web_push.letter(endpoint, browser, message, details.lifetime, signature))


def _alert(
    backend: Backend, wording: Wording, player_id: str, notice: Notice, details: push.PushDetails
) -> Alert | None:
    """Returns None if what the notice says no longer holds, as when the turn has been played meanwhile."""
    game = details.game
    if game is None or (notice.type in ("your_turn", "turn_reminder") and not is_waiting_for(game, player_id)):
        return None
    seat = game.find_seat(player_id)
    if notice.type == "seat_lost" and seat is not None and game.seats[seat].left != "missed_turns":
        return None
    if notice.type == "game_started" and seat is None:
        return None
    return wording.alert(notice, game, player_id, details.other_name, backend.clock())


def _wording_for(chat: ChatAddress) -> Wording:
    return Wording(chat.language, FORMATS[chat.format].quote)


def _post_to_chat(backend: Backend, player: Player, chat: ChatAddress, alert: Alert) -> None:
    try:
        addresses.chat_format(chat.url, chat.format, backend.settings)
    except Forbidden as reason:
        raise Undelivered(f"the URL {reason}") from None
    addressed = _wording_for(chat).addressed(alert, player.name)
    _send(backend, FORMATS[chat.format].letter(chat.url, addressed, chat.page_url + alert.place))


def _send(backend: Backend, letter: posting.Letter) -> None:
    posting.send(letter, DEADLINE_SECONDS, backend.clock(), allows_loopback=backend.settings.webhook_loopback)


@retried
def _drop_chat(backend: Backend, player_id: str, chat: ChatAddress) -> None:
    """Leaves alone an address that has been set since."""
    stored = find_player(backend.store, player_id)
    if stored is not None and stored.player.chat is not None and stored.player.chat.url == chat.url:
        save_player(backend, stored, stored.player._replace(chat=None))


def _contact(*urls: str | None) -> str:
    """Returns where a push service can learn who sends its messages."""
    public = (
        url for url in urls if url and url.startswith("https://") and not is_loopback(urlsplit(url).hostname or "")
    )
    return next(public, NO_CONTACT)


def _require_alerts(backend: Backend) -> None:
    if "alerts" not in backend.channels.features:
        raise Refusal("not_found", "This server does not send alerts.")
