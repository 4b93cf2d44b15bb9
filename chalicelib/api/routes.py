"""Every route, in the order in which the OpenAPI document lists them."""

from chalicelib.api import alerts, analysis, apps, chat, invitations, notices, pages, server, watching
from chalicelib.api.accounts import routes as accounts
from chalicelib.api.clubs import routes as clubs
from chalicelib.api.clubs import tournaments
from chalicelib.api.openapi.route import document_route
from chalicelib.api.people import export
from chalicelib.api.people import routes as people
from chalicelib.api.play import coaching
from chalicelib.api.play import routes as play
from chalicelib.api.tables import routes as tables

_ROUTERS = (
    *(server.router, accounts.guest_router, tables.router, invitations.router, play.router, coaching.router),
    *(analysis.router, people.router, clubs.router, tournaments.router, chat.router, watching.router, accounts.router),
    *(export.router, apps.router, notices.router, alerts.router, pages.router),
)
_OF_FEATURES = tuple(route for router in _ROUTERS for route in router.routes)
ROUTES = (*_OF_FEATURES, document_route(_OF_FEATURES))
