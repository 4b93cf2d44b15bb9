"""One call of the API, and the paging that the generated operations share."""

import uuid
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar
from urllib.parse import quote

Page = TypeVar("Page", bound=Mapping[str, Any])


@dataclass(frozen=True)
class Call:
    method: str
    route: str
    """The path as the contract writes it, such as `/v1/games/{id}`."""
    path: Mapping[str, str | int] = field(default_factory=dict)
    query: Mapping[str, str | int | None] = field(default_factory=dict)
    body: Mapping[str, object] | None = None
    idempotency_key: str | None = None

    @property
    def url(self) -> str:
        segments = {name: quote(str(value).strip(), safe="") for name, value in self.path.items()}
        for name, segment in segments.items():
            if segment in ("", ".", ".."):  # Each of these would reach another route.
                raise ValueError(f"{name} cannot be {segment!r}")
        return self.route.format_map(segments)

    @property
    def is_safe_to_repeat(self) -> bool:
        """A transfer code works once, so a repeat would be refused even if the first had signed in."""
        return not (self.route == "/v1/sign-in" and self.body and self.body.get("transfer_code"))

    @property
    def ends_own_token(self) -> bool:
        return self.method == "DELETE" and self.url in ("/v1/me", "/v1/screen", "/v1/me/devices/current")


class Caller(ABC):
    @abstractmethod
    def _send(self, call: Call) -> Any:
        """Returns the decoded answer."""


def new_key() -> str:
    return str(uuid.uuid4())


def pages(fetch: Callable[[str | None], Page]) -> Iterator[Page]:
    yield (page := fetch(None))
    while "next_cursor" in page:
        yield (page := fetch(page["next_cursor"]))


def items_after(after: int | None, fetch: Callable[[int | None], Mapping[str, Any]]) -> Iterator[Any]:
    yield from (page := fetch(after))["items"]
    while page["has_more"]:
        yield from (page := fetch(page["items"][-1]["seq"]))["items"]
