"""Writes the SDK's types.py and operations.py from openapi.yaml. Run by `make openapi`."""

import keyword
import re
import subprocess
import sys
import textwrap
from pathlib import Path
from typing import Any

import yaml

PACKAGE = Path(__file__).parent / "rummy_client"
ROOT = PACKAGE.parents[2]
HEADER = "# Generated from openapi.yaml by `make openapi`. Do not edit.\n"
SCALARS = {"string": "str", "integer": "int", "number": "float", "boolean": "bool"}
Node = dict[str, Any]


def generated(document: Node) -> dict[str, str]:
    """Returns the text of each generated file, by its name."""
    return {"types.py": _formatted(_types(document)), "operations.py": _formatted(_operations(document))}


def _types(document: Node) -> str:
    schemas, written = document["components"]["schemas"], dict[str, str]()

    def write(name: str) -> None:
        """Writes a type after those that it uses."""
        if name not in written:
            schema = schemas[name]
            for used in re.findall(r"#/components/schemas/(\w+)", str(schema)):
                write(used)
            written[name] = _union(name, schema) if "x-fields-by-type" in schema else _typed_dict(name, schema)

    for name in schemas:
        write(name)
    return f'''"""The requests and answers of the API, as typed dictionaries."""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

ProblemCode: TypeAlias = {_annotation(schemas["Problem"]["properties"]["code"])}
{"".join(written.values())}'''


def _union(name: str, schema: Node) -> str:
    """Makes a dictionary for each `type`, such as DiscardAction of MoveAction, and their union."""
    noun, members = re.findall("[A-Z][a-z]+", name)[-1], {}
    for kind, fields in schema["x-fields-by-type"].items():
        required = schema["required"] + fields["required"]
        properties = {field: schema["properties"][field] for field in required + fields["optional"]}
        member = kind.title().replace("_", "") + noun
        members[member] = _typed_dict(
            member, {"properties": properties | {"type": {"enum": [kind]}}, "required": required}
        )
    return f"{''.join(members.values())}{name}: TypeAlias = {' | '.join(members)}\n"


def _typed_dict(name: str, schema: Node) -> str:
    properties = schema["properties"]
    fields = {
        field: _annotation(each) if field in schema.get("required", ()) else f"NotRequired[{_annotation(each)}]"
        for field, each in properties.items()
    }
    if any(map(keyword.iskeyword, fields)):
        return f"{name} = TypedDict({name!r}, {{{', '.join(f'{key!r}: {fields[key]}' for key in fields)}}})\n"
    lines = [f"    {key}: {fields[key]}\n{_docstring(properties[key].get('description', ''), 1)}" for key in fields]
    return f"class {name}(TypedDict):\n{_docstring(schema.get('description', ''), 1)}{''.join(lines)}"


def _annotation(schema: Node, module: str = "") -> str:
    schema = schema.get("allOf", [schema])[0]
    if "$ref" in schema:
        return f"{module}{_name(schema)}"
    if values := schema.get("enum") or re.findall("`(.+?)`", schema.get("description", "").partition("Values: ")[2]):
        return f"Literal{values}"
    if "items" in schema:
        return f"list[{_annotation(schema['items'], module)}]"
    if "additionalProperties" in schema:
        return f"dict[str, {_annotation(schema['additionalProperties'], module)}]"
    return SCALARS[schema["type"]] if "type" in schema else "Any"


def _operations(document: Node) -> str:
    methods = [
        _methods(document["components"]["schemas"], verb.upper(), path, operation)
        for path, operations in document["paths"].items()
        for verb, operation in operations.items()
    ]
    return f'''"""A method for each operation of the API, and an iterator for each that has pages."""

from collections.abc import Iterator
from typing import Literal, Unpack, cast

from rummy_client import types
from rummy_client.calls import Call, Caller, items_after, new_key, pages

class Operations(Caller):
{"".join(methods)}'''


def _methods(schemas: Node, verb: str, path: str, operation: Node) -> str:
    name = re.sub("(?=[A-Z])", "_", operation["operationId"]).lower()
    parameters = operation.get("parameters", [])
    in_path = {each["name"]: _annotation(each["schema"]) for each in parameters if each["in"] == "path"}
    options = {each["name"]: _annotation(each["schema"]) for each in parameters if each["in"] == "query"}
    call = [repr(verb), repr(path)]
    call += [f"{part}={_dictionary(names)}" for part, names in (("path", in_path), ("query", options)) if names]
    if any(each["name"] == "Idempotency-Key" for each in parameters):
        options["idempotency_key"] = "str"
        call.append("idempotency_key=idempotency_key or new_key()")
    body = []
    if "requestBody" in operation:
        body = [f"**body: Unpack[types.{_name(_json_schema(operation['requestBody']))}]"]
        call.append("body=body")
    (success,) = (answer for status, answer in operation["responses"].items() if status.startswith("2"))
    sending = f"self._send(Call({', '.join(call)}))"
    described = _docstring(f"{operation['summary']}.\n\n{operation.get('description', '')}", 2)
    if "content" not in success:
        return f"    def {name}({_signature(in_path, options, body)}) -> None:\n{described}        {sending}\n"
    answer = _name(_json_schema(success))
    method = f"    def {name}({_signature(in_path, options, body)}) -> types.{answer}:\n{described}"
    method += f"        return cast(types.{answer}, {sending})\n"
    return method + _iterator(name, in_path, options, answer, schemas[answer]["properties"])


def _iterator(name: str, in_path: dict[str, str], options: dict[str, str], answer: str, fields: Node) -> str:
    others = {option: kind for option, kind in options.items() if option != "cursor"}
    fetch = f"self.{name}({', '.join([*in_path, *(f'{option}={option}' for option in options)])})"
    if "cursor" in options and "items" not in fields:
        what, item, code = "page", f"types.{answer}", f"pages(lambda cursor: {fetch})"
    elif "items" in fields and ("cursor" in options or "has_more" in fields):
        what, item = "item", _annotation(fields["items"]["items"], "types.")
        by_cursor = f"(item for page in pages(lambda cursor: {fetch}) for item in page['items'])"
        code = by_cursor if "cursor" in options else f"items_after(after, lambda after: {fetch})"
    else:
        return ""
    things = name.removeprefix("list_").removeprefix("get_")
    return f'''    def all_{things}({_signature(in_path, others, [])}) -> Iterator[{item}]:
        """Yields every {what} of `{name}`, fetching each page as it is needed."""
        return {code}
'''


def _signature(in_path: dict[str, str], options: dict[str, str], body: list[str]) -> str:
    keywords = [f"{name}: {kind} | None = None" for name, kind in options.items()]
    positional = [f"{name}: {kind}" for name, kind in in_path.items()]
    return ", ".join(["self", *positional, *(["*", *keywords] if keywords else []), *body])


def _dictionary(names: dict[str, str]) -> str:
    return f"{{{', '.join(f'{name!r}: {name}' for name in names)}}}"


def _json_schema(message: Node) -> Any:
    return message["content"]["application/json"]["schema"]


def _name(reference: Node) -> str:
    return str(reference["$ref"]).rpartition("/")[2]


def _docstring(description: str, depth: int) -> str:
    text, indent = description.partition("Values: ")[0].strip(), "    " * depth
    if not text:
        return ""
    wrapped = "\n".join(textwrap.fill(line, 112 - len(indent)) for line in text.splitlines())
    return textwrap.indent(f'"""{wrapped}"""\n', indent)


def _formatted(source: str) -> str:
    """Ruff drops the imports that this contract does not need, and lays the code out."""
    source = HEADER + source
    for command in (("check", "--fix-only", "--quiet"), ("format",)):
        ruff = (sys.executable, "-m", "ruff", *command, "--stdin-filename", "generated.py")
        source = subprocess.check_output(ruff, input=source, encoding="utf-8", cwd=ROOT)
    return source


if __name__ == "__main__":
    for file_name, code in generated(yaml.safe_load((ROOT / "openapi.yaml").read_bytes())).items():
        (PACKAGE / file_name).write_bytes(code.encode())
