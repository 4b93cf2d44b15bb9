import re
import shutil
import subprocess
import sys
from urllib.parse import quote, urljoin

import pytest

from chalicelib.web.assets import FOLDER
from chalicelib.web.documents import page_policy
from tests.support.api import Api
from tests.support.server import ROOT

JOIN_LINK = "http://192.168.1.20:8000/#join/7Q2M9XKD"


@pytest.fixture
def api(sqlite):
    return Api(sqlite)


def linked_from(html):
    return re.findall(r'(?:href|src)="(?!data:)([^"#]+)"', html)


@pytest.mark.parametrize("path", ["/", "/docs"])
def test_a_document_forbids_inline_code_and_every_file_it_links_is_served(api, path):
    page = api.anyone.get(path)
    assert (page.status, page.headers["Content-Type"]) == (200, "text/html; charset=utf-8")
    policy = page.headers["Content-Security-Policy"]
    assert "default-src 'none'; script-src 'self';" in policy
    assert "unsafe" not in policy
    assert {api.anyone.get(urljoin(path, link)).status for link in linked_from(page.text)} == {200}


@pytest.mark.parametrize(
    ("route", "requested", "root"),
    [
        ("/", "/", "/"),
        ("/", "/dev", "/dev/"),
        ("/", "/dev/", "/dev/"),
        ("/", "/games/rummy", "/games/rummy/"),
        ("/", '/"><script>', "/%22%3E%3Cscript%3E/"),
        ("/docs", "/dev/docs", "/dev/"),
        ("/docs", "/dev/docs/", "/dev/"),
    ],
)
def test_links_stay_under_the_stage(api, route, requested, root):
    event = api.gateway.event("GET", route, "", [], b"")
    event["requestContext"]["path"] = requested
    links = {urljoin(requested, link) for link in linked_from(api.app(event, None)["body"])}
    assert any(link.startswith(f"{root}assets/") for link in links)
    assert all(link.startswith(root) for link in links)


def test_an_unchanged_document_is_not_sent_twice(api):
    etag = api.anyone.get("/").headers["ETag"]
    assert api.anyone.get("/", {"If-None-Match": etag}).status == 304
    assert api.anyone.get("/docs", {"If-None-Match": etag}).status == 200


def test_the_page_links_one_script_and_it_and_those_it_loads_are_cached_for_good(api):
    (start,) = (link for link in linked_from(api.anyone.get("/").text) if link.endswith(".js"))
    loaded = re.findall(r'"([\w-]+\.js)"', api.anyone.get(urljoin("/", start)).text)
    assert loaded
    for link in (start, *(f"/assets/{name}" for name in loaded)):
        headers = api.anyone.get(urljoin("/", link)).headers
        assert headers["Content-Type"] == "text/javascript; charset=utf-8"
        assert headers["Cache-Control"] == "public, max-age=31536000, immutable"


def test_a_new_build_gets_a_new_address_and_is_never_cached_under_the_old(api, monkeypatch, tmp_path):
    addition = "// edited"
    folder = shutil.copytree(FOLDER, tmp_path / "static")
    monkeypatch.setattr("chalicelib.web.assets.FOLDER", folder)
    before = set(linked_from(api.anyone.get("/").text))
    with (folder / "page.js").open("a") as source:
        source.write(addition)
    after = set(linked_from(api.anyone.get("/").text))

    (old,), (new,) = ([api.anyone.get(urljoin("/", link)) for link in one] for one in (before - after, after - before))
    assert addition in new.text
    assert "immutable" in new.headers["Cache-Control"]
    assert (old.text, old.headers["Cache-Control"]) == (new.text, "no-store")


@pytest.mark.parametrize(
    "name",
    ["page-en-00000000.js", "0.missing.js", "0.index.html", "..", "0.../assets.py", "0.ui/dom.js", "0.page.js\0"],
)
def test_only_the_listed_files_are_served(api, name):
    assert api.anyone.get(f"/assets/{quote(name, safe='')}").code == "not_found"


@pytest.mark.parametrize(
    ("socket", "sources"),
    [
        (None, "'self'"),
        ("wss://sockets.example.com/dev", "'self' wss://sockets.example.com"),
        ("ws://192.168.1.20:8000/v1/socket", "'self' ws://192.168.1.20:8000"),
        ("ws://a; script-src */v1/socket", "'self'"),
    ],
)
def test_the_page_may_connect_only_to_its_server_and_socket(socket, sources):
    assert f"connect-src {sources}; require" in page_policy(socket)


def test_a_join_link_gets_a_qr_code(api):
    image = api.anyone.get(f"/qr?link={quote(JOIN_LINK)}")
    assert image.headers["Content-Type"] == "image/svg+xml"
    assert image.text.startswith("<svg")


@pytest.mark.parametrize(
    "link", ["", "hello", "https://example.com/", f"{JOIN_LINK}\n", f"http://{'a' * 300}/#join/7Q2M9XKD"]
)
def test_nothing_else_gets_a_qr_code(api, link):
    assert api.anyone.get(f"/qr?link={quote(link)}").json["errors"][0]["field"] == "link"


def test_a_cold_start_reads_no_file_of_the_page_and_imports_neither_viewer_nor_encoder():
    program = """
import sys
opened = []
sys.addaudithook(lambda event, arguments: event == "open" and opened.append(str(arguments[0])))
import chalicelib.wiring, chalicelib.api.routes
assert any("pages" in path for path in opened)
print([path for path in opened if any(part in path for part in ("flask_swagger_ui/", "segno/", "web/static"))])
"""
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True) == "[]\n"
