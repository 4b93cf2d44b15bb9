import re
from urllib.parse import urljoin

import pytest

from tests.support.apple import PRIVATE_KEY


def test_the_page_and_its_files_are_served_under_the_stage(either):
    for page in ("/", "/docs"):
        answer = either.http.get(either.url + page).raise_for_status()
        files = re.findall(r'(?:src|href)="([^"]*assets/[^"]+)"', answer.text)
        assert files
        for file in files:
            address = urljoin(either.url + page, file).replace(f"{either.emulator.url}/{either.stage}", either.url)
            assert either.http.get(address).raise_for_status().content


def test_what_is_imported_late_is_in_the_package(either):
    assert "/v1/games" in either.anyone.get("/openapi.json").ok["paths"]
    link = "https://play.example.com/#join/ABCD2345"
    assert "<svg" in either.http.get(f"{either.url}/qr", params={"link": link}).raise_for_status().text


@pytest.mark.parametrize("path", ["/nowhere", "/v1", "/v1/games/x/nothing/at/all"])
def test_an_unknown_path_is_our_404_and_echoes_no_token(either, path):
    ada = either.guest()

    answer = ada.get(path)

    assert (answer.code, answer.headers["Content-Type"]) == ("not_found", "application/problem+json")
    assert ada.token not in answer.text


def test_a_wrong_method_is_our_405(either):
    answer = either.anyone.call("DELETE", "/v1/health")

    assert (answer.code, answer.headers["Allow"]) == ("method_not_allowed", "GET, OPTIONS")


@pytest.mark.parametrize(("origin", "is_allowed"), [("https://play.example.com", True), ("https://a.example", False)])
def test_only_the_stages_origins_pass_a_preflight(live, origin, is_allowed):
    """The emulator's HTTP API refuses every OPTIONS itself, where AWS's passes it to the default route."""
    answer = live.anyone.call("OPTIONS", "/v1/games", headers={"Origin": origin})

    assert answer.status == 204
    assert answer.headers.get("Access-Control-Allow-Origin") == (origin if is_allowed else None)


def test_names_etags_and_query_strings_survive_the_gateway(either):
    zoe = either.guest("Zoë 🃏")
    path = f"/v1/games/{zoe.create(bots=['easy'])['id']}?sort=rank"

    seen = zoe.get(path)

    assert seen.ok["seats"][0]["name"] == "Zoë 🃏"
    assert zoe.get(path, {"if-none-match": seen.headers["ETag"]}).status == 304
    assert zoe.get(path.replace("rank", "suit"), {"if-none-match": seen.headers["ETag"]}).status == 200


def test_an_answer_names_the_origin_that_the_stage_allows(either):
    answer = either.anyone.get("/v1/health", {"Origin": "https://play.example.com"})

    assert answer.headers["Access-Control-Allow-Origin"] == "https://play.example.com"


def test_an_encoded_parameter_a_repeated_one_and_a_slash_at_the_end_mean_the_same_on_both(either):
    ada = either.guest()

    assert ada.get("/v1/leaderboards/%67in").ok == ada.get("/v1/leaderboards/gin").ok
    assert ada.get("/v1/games?filter=nonsense&filter=active").ok == ada.get("/v1/games/").ok


def test_a_deletion_carries_apples_code_through_the_gateway_and_the_key_stays_in_its_secret(either, apple):
    ada = either.guest()
    ada.post("/v1/me/identities", apple.sign_in(ada.id)).ok

    answer = ada.post("/v1/me/apple-deletion", {"authorization_code": apple.code_for(ada.id)})

    assert (answer.ok, apple.revoked[-1], ada.get("/v1/me").status) == ({"revoked": True}, ada.id, 401)
    template = (either.emulator.folder / either.stage / "template.json").read_text()
    assert PRIVATE_KEY.splitlines()[1] not in template + either.log_text()


@pytest.mark.parametrize(("accepted", "encoding"), [("gzip", "gzip"), ("gzip;q=0", None)])
def test_what_the_app_compresses_arrives_whole_through_an_http_api(stage_behind, accepted, encoding):
    answer = stage_behind("http").anyone.get("/v1/variants", {"Accept-Encoding": accepted})

    assert answer.headers.get("Content-Encoding") == encoding
    assert answer.text == stage_behind("rest").anyone.get("/v1/variants").text


def test_the_installed_apps_icon_arrives_as_an_image(either):
    (icon, *_) = either.http.get(f"{either.url}/manifest.json").json()["icons"]
    answer = either.http.get(f"{either.url}/{icon['src']}", headers={"Accept": "image/avif,image/*,*/*;q=0.8"})
    assert (answer.headers["content-type"], answer.content[:4]) == ("image/png", b"\x89PNG")
