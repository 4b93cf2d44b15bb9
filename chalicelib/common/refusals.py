"""The one error that every layer raises when it says no."""


class Refusal(Exception):
    """A request that is understood and turned down. Nothing has changed.

    `code` is the contract's error code, `detail` a sentence for the player, and `facts` the values in that sentence.
    """

    def __init__(self, code: str, detail: str, **facts: object) -> None:
        super().__init__(code)
        self.code = code
        self.detail = detail
        self.facts = facts

    def at_action(self, index: int) -> "Refusal":
        return Refusal(self.code, self.detail, **self.facts, action_index=index)


def invalid_field(field: str, message: str) -> Refusal:
    return Refusal("invalid_request", f"{field}: {message}", errors=[{"field": field, "message": message}])
