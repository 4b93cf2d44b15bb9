"""Two guests at a table on a running server."""

import httpx

from tests.support.moves import DRAW, discard


class RemoteTable:
    def __init__(self, url, variant="basic", **body):
        self.url, self._http = url, httpx.Client(timeout=60)
        self._tokens = [self.send(None, "POST", "/v1/players", {"name": name})["token"] for name in ("Ada", "Bob")]
        lobby = self.send(0, "POST", "/v1/games", {"variant": variant, **body})
        self.game = self.send(1, "POST", "/v1/join", {"code": lobby["join_code"]})

    def call(self, seat, method, path="", body=None):
        return self.send(seat, method, f"/v1/games/{self.game['id']}{path}", body)

    def move(self, actions):
        """Returns the seat, the request and the answer."""
        seat, move = self.game["round"]["turn"], {"expected_version": self.game["version"], "actions": actions}
        outcome = self.call(seat, "POST", "/moves", move)
        self.game = outcome["game"]
        return seat, move, outcome

    def pass_a_move(self):
        return self.move([DRAW if self.game["round"]["phase"] == "draw" else discard(self.game["you"]["hand"][0])])

    def play_by_hints(self):
        while self.game["status"] == "playing":
            self.move(self.call(self.game["round"]["turn"], "GET", "/hint")["actions"])
        return self.game

    def send(self, seat, method, path, body=None):
        headers = {} if seat is None else {"Authorization": f"Bearer {self._tokens[seat]}", "Idempotency-Key": "once"}
        answer = self._http.request(method, self.url + path, json=body, headers=headers).raise_for_status()
        return answer.json() if answer.content else None
