"""What this server is and has."""

from chalicelib import __version__
from chalicelib.api.games.views import rules_view
from chalicelib.api.http.call import Call
from chalicelib.api.http.routing import OPEN, Router
from chalicelib.api.notices.address import websocket_url
from chalicelib.api.server import shapes
from chalicelib.rummy.rules import VARIANTS

router = Router("Server")


@router.route("GET", "/v1/health", access=OPEN)
def get_health(call: Call) -> shapes.Health:
    """Check that the server is up

    Does not touch the database."""
    return {"status": "ok", "version": __version__}


@router.route("GET", "/v1/config", access=OPEN)
def get_config(call: Call) -> shapes.ServerConfig:
    """See what this server has

    Channels and identity providers are optional, so a client should look here before offering them."""
    settings = call.backend.settings
    config: shapes.ServerConfig = {
        "features": [*call.backend.channels.features, *(["scenarios"] if settings.scenarios else [])],
        "identity_providers": list(settings.identity_providers),
    }
    if url := websocket_url(call):
        config["websocket_url"] = url
    return config


@router.route("GET", "/v1/variants", access=OPEN)
def list_variants(call: Call) -> shapes.VariantList:
    """List the variants

    A variant is a named set of rule options. Any of them can be changed when a game is created."""
    return {"items": [{"name": name, "rules": rules_view(rules)} for name, rules in VARIANTS.items()]}
