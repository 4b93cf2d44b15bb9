"""The QR code of a join link."""

import re
from io import BytesIO

from chalicelib.common.refusals import invalid_field
from chalicelib.web.assets import CONTENT_TYPES, Asset, asset

_JOIN_LINK = re.compile(r"https?://[\w.:/%~\[\]-]{1,200}#join/[0-9A-Z]{8}", re.ASCII)


def join_qr(link: str) -> Asset:
    """The page supplies the link, since only the browser knows the address at which it was opened."""
    if not _JOIN_LINK.fullmatch(link):
        raise invalid_field("link", "must be a join link, such as https://example.com/#join/7Q2M9XKD")
    import segno  # No other request should pay for it.

    image = BytesIO()
    segno.make_qr(link, error="m").save(image, kind="svg", light="#fff", omitsize=True, xmldecl=False)
    return asset(image.getvalue().decode(), CONTENT_TYPES[".svg"])
