"""The reference page and the API reference. They are not part of the API, so the OpenAPI document leaves them out."""

from chalice.app import Response

from chalicelib.api.http.call import Call
from chalicelib.api.http.parsing import Query
from chalicelib.api.http.routing import OPEN, Router
from chalicelib.api.notices import websocket_url
from chalicelib.common.refusals import Refusal
from chalicelib.web import documents, installing
from chalicelib.web.assets import Asset, find_asset, find_script
from chalicelib.web.qr import join_qr

FOR_GOOD = "public, max-age=31536000, immutable"

router = Router(None)


class QrQuery(Query):
    link: str


@router.route("GET", "/", access=OPEN)
def get_page(call: Call) -> Response:
    return _document(call, "index.html", documents.page_policy(websocket_url(call)))


@router.route("GET", "/docs", access=OPEN)
def get_reference(call: Call) -> Response:
    return _document(call, "docs.html", documents.REFERENCE_POLICY)


@router.route("GET", "/assets/{name}", access=OPEN)
def get_asset(call: Call) -> Response:
    """An asset's address holds a digest of its content.

    During a deployment, one release may be asked for what another's document named. Its own version is
    better than a blank page, but must not be kept under that address."""
    digest, _, name = call.path("name").partition(".")
    script = find_script(call.path("name"))
    asset = script or find_asset(name)
    if asset is None:
        raise Refusal("not_found", "There is no such file.")
    call.response_headers["Cache-Control"] = FOR_GOOD if script or digest == asset.digest else "no-store"
    return Response(asset.text, {"Content-Type": asset.content_type})


@router.route("GET", "/sw.js", access=OPEN)
def get_service_worker(call: Call) -> Response:
    """It serves only the folder that it lies in, and its address must stay the same in every release."""
    worker = find_asset("sw.js")
    assert worker is not None
    return _send(call, worker)


@router.route("GET", "/manifest.json", access=OPEN)
def get_manifest(call: Call) -> Response:
    return _send(call, installing.manifest())


@router.route("GET", "/icons/{name}", access=OPEN)
def get_icon(call: Call) -> Response:
    icon = installing.find_icon(call.path("name"))
    if icon is None:
        raise Refusal("not_found", "There is no such file.")
    return Response(icon, {"Content-Type": "image/png", "Cache-Control": "public, max-age=86400"})


@router.route("GET", "/qr", access=OPEN)
def get_qr(call: Call, query: QrQuery) -> Response:
    return _send(call, join_qr(query.link))


def _document(call: Call, name: str, policy: str) -> Response:
    # Sent with a 304 too, so that a browser's copy takes on a changed policy.
    call.response_headers |= {"Content-Security-Policy": policy, "Referrer-Policy": "no-referrer"}
    root = documents.root_of(call.request.path, call.request.context.get("path") or "")
    return _send(call, documents.document(name, root))


def _send(call: Call, asset: Asset) -> Response:
    call.answer_if_changed(asset.digest)
    return Response(asset.text, {"Content-Type": asset.content_type})
