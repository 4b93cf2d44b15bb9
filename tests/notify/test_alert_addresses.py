"""Which addresses an alert may go to. Nothing here opens a connection."""

import pytest

from chalicelib.common.settings import InvalidSettings, Settings, load_settings
from chalicelib.notify.alerts.addresses import chat_format, check_push_endpoint
from chalicelib.notify.guard import Forbidden
from chalicelib.storage.players import find_player

LISTED = Settings(alert_hosts="chat.example.com, ntfy.example.com:8443")
DISCORD = "https://discord.com/api/webhooks/123/to-ken_"
SLACK = "https://hooks.slack.com/services/T1/B2/c3"


@pytest.mark.parametrize(
    "url",
    [
        "https://fcm.googleapis.com/fcm/send/a:b",
        "https://updates.push.services.mozilla.com/wpush/v2/a",
        "https://web.push.apple.com/a",
        "https://wns2-par02p.notify.windows.com/w/?token=a%2Bb",
        "https://chat.example.com/push",
    ],
)
def test_a_push_goes_to_a_browsers_own_service_or_a_listed_host(url):
    assert check_push_endpoint(url, LISTED) is None


@pytest.mark.parametrize(
    "url",
    [
        "https://example.com/",
        "https://storage.googleapis.com/bucket",
        "https://fcm.googleapis.com.example.com/",
        "https://fcm.googleapis.com@example.com/",
        "https://example.com\\@fcm.googleapis.com/",
        "https://example.com#.push.apple.com/",
        "https://notpush.apple.com/",
        "https://fcm.googleapis.com:8443/",
        "https://chat.example.com:8443/",
        "http://fcm.googleapis.com/",
        "https://localhost/",
        "http://127.0.0.1:8000/",
    ],
)
def test_no_alert_goes_to_any_other_host(url):
    with pytest.raises(Forbidden):
        check_push_endpoint(url, LISTED)
    with pytest.raises(Forbidden):
        chat_format(url, "slack", LISTED)


@pytest.mark.parametrize(
    ("url", "named", "expected"),
    [
        (DISCORD, None, "discord"),
        ("https://canary.discordapp.com/api/v10/webhooks/1/a?thread_id=5", "discord", "discord"),
        (SLACK, None, "slack"),
        ("https://ntfy.sh/our-games", None, "ntfy"),
        ("https://ntfy.example.com:8443/games?auth=QmVh", None, "ntfy"),
        ("https://chat.example.com/hooks/abc", "slack", "slack"),
    ],
)
def test_a_chats_format_is_told_from_its_url(url, named, expected):
    assert chat_format(url, named, LISTED) == expected


@pytest.mark.parametrize(
    ("url", "named", "cause"),
    [
        ("https://discord.com/api/v10/auth/login", None, "not the address of a discord"),
        ("https://discord.com/channels/1/2", None, "not the address of a discord"),
        (f"{DISCORD}/../../../users", None, "not the address of a discord"),
        (DISCORD, "slack", "not the address of a slack"),
        ("https://hooks.slack.com/triggers/T1/2/c3", None, "not the address of a slack"),
        ("https://ntfy.sh/v1/account", None, "not the address of a ntfy"),
        ("https://ntfy.sh/topic?email=somebody@example.com", None, "query"),
        ("https://ntfy.sh/topic?auth=a&attach=https://example.com", None, "query"),
        ("https://ntfy.example.com:8443/topic?call=yes", "slack", "query"),
        ("https://chat.example.com/hooks/abc", None, "name one"),
    ],
)
def test_a_known_host_takes_only_a_message_to_a_webhook_or_a_topic(url, named, cause):
    with pytest.raises(Forbidden, match=cause):
        chat_format(url, named, LISTED)


def test_listing_a_private_address_does_not_get_past_the_guard():
    with pytest.raises(Forbidden, match="public"):
        chat_format("https://192.168.1.20/topic", None, Settings(alert_hosts="192.168.1.20"))


@pytest.mark.parametrize(
    "pasted",
    [
        " https://ntfy.sh/Games\n",
        "ntfy.sh/Games",
        "<https://ntfy.sh/Games/>",
        '"https://ntfy.sh/Games"',
        "\u200bhttps://ntfy.sh/Games\u00a0",
    ],
)
def test_a_url_is_read_as_people_paste_it(stack, pasted):
    player = stack.guest()
    assert player.call("PUT", "/v1/me/alerts", {"url": pasted}).ok == {"format": "ntfy"}
    assert find_player(stack.store, player.id).player.chat.url == "https://ntfy.sh/Games"


def test_the_operators_hosts_are_read_as_people_paste_them():
    settings = load_settings({"RUMMY_ALERT_HOSTS": " HTTPS://Ntfy.Example.com/ ,push.example.com:443,"})
    assert settings.alert_hosts == ("ntfy.example.com", "push.example.com")
    with pytest.raises(InvalidSettings, match="RUMMY_ALERT_HOSTS: must be host names"):
        load_settings({"RUMMY_ALERT_HOSTS": "*.example.com"})
