"""What a TV is told."""

from typing import NotRequired

from chalicelib.api.games.shapes import Game
from chalicelib.api.http.shapes import Shape, Time


class NewScreen(Shape):
    code: str
    screen_token: str
    expires_at: Time
    """Unless it is paired by then, the code and the token stop working."""


class ScreenView(Shape):
    game: NotRequired[Game]
    """Absent until the TV is paired, and once it has lost its game. A TV that has lost it should register again."""
