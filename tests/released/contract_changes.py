"""Lists how one OpenAPI document would break a client of another. Additions and wording are no break."""

import re

_WORDING = {"description", "summary", "example", "examples", "info", "links", "tags"}
_UPPER_LIMITS = {"maximum", "maxLength", "maxItems"}
_LOWER_LIMITS = {"minimum", "minLength", "minItems"}
_CONSTRAINTS = {*_UPPER_LIMITS, *_LOWER_LIMITS, "pattern", "enum", "format", "additionalProperties"}


def breaks(released, current):
    answers = _answer_schemas(released)
    yield from _compare(released["paths"], current["paths"], "paths", (released, current), is_answer=False)
    for section in ("securitySchemes", "schemas"):
        for name, old in released["components"][section].items():
            new = current["components"][section].get(name)
            yield from _compare(old, new, name, (released, current), is_answer=name in answers)


def _compare(old, new, at, documents, *, is_answer):
    if new is None:
        yield f"{at} is gone"
    elif not isinstance(old, dict):
        if old != new:
            yield f"{at} was {old}, and is {new}"
    else:
        yield from _compare_mappings(old, new, at, documents, is_answer)


def _compare_mappings(old, new, at, documents, is_answer):
    old, new = _inlined(old, documents[0]), _inlined(new, documents[1])
    if re.search(r"responses\.[45]\d\d$", at):
        yield from (f"{at} has lost {code}" for code in _codes(old) - _codes(new))
    if at.endswith(".properties"):  # These keys are fields, whatever they are called.
        for name in old:
            yield from _compare(old[name], new.get(name), f"{at}.{name}", documents, is_answer=is_answer)
        return
    yield from (f"{at} has gained {key}" for key in _CONSTRAINTS & new.keys() - old.keys())
    yield from _requirements(old, new, at, is_answer)
    yield from _parameters(old.get("parameters", ()), new.get("parameters", ()), at, documents)
    for key in old.keys() - _WORDING - {"required", "parameters"}:
        if key in ("enum", "security"):
            yield from (f"{at}.{key} has lost {each}" for each in old[key] if each not in new.get(key, ()))
            if not old[key] and new.get(key):
                yield f"{at} now needs a credential"
        elif key in _UPPER_LIMITS | _LOWER_LIMITS:
            if key in new and (new[key] < old[key] if key in _UPPER_LIMITS else new[key] > old[key]):
                yield f"{at}.{key} is tighter"
        else:
            yield from _compare(old[key], new.get(key), f"{at}.{key}", documents, is_answer=is_answer)


def _requirements(old, new, at, is_answer):
    was, now = ({"itself"} if each.get("required") is True else set(each.get("required") or ()) for each in (old, new))
    if is_answer:
        yield from (f"{at} may now lack {name}" for name in was - now)
    if not is_answer or at == "MoveAction":  # That one is sent both ways.
        yield from (f"{at} now requires {name}" for name in now - was)


def _parameters(old, new, at, documents):
    old, new = ({f"{each['in']} {each['name']}": each for each in listed} for listed in (old, new))
    for name in old:
        yield from _compare(old[name], new.get(name), f"{at}.{name}", documents, is_answer=False)
    yield from (f"{at} now requires {name}" for name in new.keys() - old.keys() if new[name].get("required"))


def _inlined(node, document):
    """A shared response is the same as one written in place, and a described reference the same as a bare one."""
    if "allOf" in node:
        return node["allOf"][0]
    if node.get("$ref", "").startswith("#/components/responses/"):
        return document["components"]["responses"][node["$ref"].rpartition("/")[2]]
    return node


def _codes(response):
    return set(re.findall("`([a-z_]+)`", response["description"].rpartition(": ")[2]))


def _answer_schemas(document):
    return {name for name, schema in document["components"]["schemas"].items() if "additionalProperties" not in schema}
