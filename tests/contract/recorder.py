"""The in-process API, keeping the calls that become the document's examples."""

import json
import re
from dataclasses import replace
from types import SimpleNamespace
from urllib.parse import parse_qsl

from chalicelib.api.openapi.operations import operation_id
from chalicelib.api.routes import ROUTES
from chalicelib.local.sockets import LocalConnections
from chalicelib.notify.channels import StandIns
from chalicelib.wiring import app_for
from tests.support.api import Answer, Api

_OPERATIONS = {(route.method, route.path): operation_id(route) for route in ROUTES if route.tag}
# None of these opens anything, but a secret scanner cannot know that.
_SECRETS = {
    r"([a-z]+_[a-z2-7]{24})_[a-z2-7]{48}": r"\1_SECRET",
    r'(?<="recovery_key": ")\w+': "SECRET".ljust(24, "0"),
    r'whsec_[^"]+': "whsec_SECRET",
    r'"eyJ[^"]+"': '"HEADER.CLAIMS.SIGNATURE"',
}


class Recorder(Api):
    """Keeps the first problem with each code, and each success that is passed to `keep`."""

    def __init__(self, store, **settings):
        super().__init__(store, **settings)
        self.queued, self.connections = [], LocalConnections()
        stand_ins = StandIns(SimpleNamespace(put=self.queued.extend), self.connections)
        self.backend = replace(self.backend, stand_ins=stand_ins)
        self.app = app_for(self.backend)
        self.operations, self.problems, self._last = {}, {}, None

    def request(self, method, target, body=None, headers=None):
        # Unlike Api.request this does not check the answer, since openapi.yaml is regenerated only afterwards.
        path, _, query = target.partition("?")
        raw = body if isinstance(body, bytes) else b"" if body is None else json.dumps(body).encode()
        headers = {"Host": "127.0.0.1:8000", "Content-Type": "application/json"} | (headers or {})
        event = self.gateway.event(method, path, query, headers.items(), raw)
        response = self.app(event, None)
        answer = Answer(response["statusCode"], response["headers"], response["body"])
        if answer.status >= 400:
            self.problems.setdefault(answer.code, answer.json)
            return answer
        parameters = {
            name: int(value) if name in ("number", "after", "limit") else value
            for name, value in (*(event["pathParameters"] or {}).items(), *parse_qsl(query))
        }
        if "Idempotency-Key" in headers:
            parameters["Idempotency-Key"] = headers["Idempotency-Key"]
        call = {"parameters": parameters or None, "request": body, "response": answer.ok}
        self._last = (answer, _OPERATIONS[method, event["requestContext"]["resourcePath"]], call)
        return answer

    def keep(self, answer):
        """Makes the latest call its operation's example, and returns its body."""
        body = answer.ok
        latest, operation, call = self._last
        assert answer is latest
        text = json.dumps({part: value for part, value in call.items() if value is not None})
        for secret, placeholder in _SECRETS.items():
            text = re.sub(secret, placeholder, text)
        self.operations[operation] = json.loads(text)
        return body
