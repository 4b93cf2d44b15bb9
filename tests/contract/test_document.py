import re

import pytest
import yaml
from openapi_spec_validator import OpenAPIV30SpecValidator

from chalicelib.api.__main__ import as_yaml
from chalicelib.api.http import problems
from chalicelib.api.openapi.links import BODY_FIELDS
from chalicelib.api.routes import ROUTES
from chalicelib.storage.codec.history import EVENT
from tests.contract.reading import nodes, operations, schemas_under
from tests.support.contract import ROOT, document, event_fields, listed_values, resolved

# What a framework refuses before it has an operation to blame.
CODES_OF_NO_OPERATION = {"method_not_allowed"}
# What an enum inherits, or is given by OpenAPI Generator, in Kotlin, Dart and Swift.
ENUM_MEMBERS = {"name", "ordinal", "entries", "value", "values", "index", "hashCode", "runtimeType", "rawValue"}
ENUM_MEMBERS |= {"toString", "toJson", "fromJson", "listFromJson", "noSuchMethod", "allCases"}


def test_the_committed_document_is_what_the_routes_generate():
    committed = (ROOT / "openapi.yaml").read_text(encoding="utf-8")
    is_current = committed == as_yaml()  # Compared here, since pytest takes minutes to explain so long a difference.
    assert is_current, "openapi.yaml is out of date: run `make openapi`"


def test_the_document_is_valid_openapi_3_0_3():
    assert document()["openapi"] == "3.0.3"
    OpenAPIV30SpecValidator(document()).validate()


def test_the_yaml_has_no_anchors_for_a_generator_to_trip_on():
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    events = yaml.parse((ROOT / "openapi.yaml").read_text(encoding="utf-8"), loader)
    assert not any(isinstance(event, yaml.AliasEvent) for event in events)


def test_every_route_of_the_api_is_in_the_document():
    documented = {(method.upper(), path) for path, item in document()["paths"].items() for method in item}
    assert documented == {(route.method, route.path) for route in ROUTES if route.path.startswith("/v1/")}


@pytest.mark.parametrize("name", operations())
def test_an_operation_reads_well(name):
    operation = operations()[name]
    assert re.fullmatch("[a-z]+([A-Z][a-z]+)*", name)
    assert re.fullmatch(r"[A-Z].{4,60}[^.]", operation["summary"])
    assert operation["description"].endswith(".")
    assert all(parameter["description"] for parameter in operation.get("parameters", ()))


def test_every_error_code_is_listed_under_its_status():
    listed = {
        (code, int(status))
        for operation in operations().values()
        for status, response in operation["responses"].items()
        if int(status) >= 400
        for code in re.findall("`([a-z_]+)`", resolved(response)["description"].rpartition(": ")[2])
    }
    assert listed == {item for item in problems.STATUS.items() if item[0] not in CODES_OF_NO_OPERATION}


def test_every_link_is_used_and_fills_in_only_what_its_operation_takes():
    used = {
        link["$ref"].rpartition("/")[2]
        for node in nodes(document()["paths"])
        for link in node.get("links", {}).values()
    }
    assert used == set(document()["components"]["links"])
    for link in document()["components"]["links"].values():
        target = operations()[link["operationId"]]
        in_path = {parameter["name"] for parameter in target.get("parameters", ()) if parameter["in"] == "path"}
        assert set(link.get("parameters", ())) == in_path
        if BODY_FIELDS in link:
            body = resolved(target["requestBody"]["content"]["application/json"]["schema"])
            assert set(link[BODY_FIELDS]) <= set(body["properties"])


@pytest.mark.parametrize("keyword", ["anyOf", "oneOf", "nullable", "default", "discriminator"])
def test_no_schema_uses_a_keyword_that_breaks_a_generator(keyword):
    assert not [schema for schema in schemas_under(document()["paths"]) if keyword in schema]


def test_no_model_has_a_name_that_a_language_already_uses():
    assert not {"Error", "List", "Result", "Action", "Response", "Type"} & set(document()["components"]["schemas"])


def test_no_enum_constant_has_the_name_of_a_member_that_every_enum_has():
    enums = [schema for schema in schemas_under(document()["paths"]) if "enum" in schema]
    assert enums
    for schema in enums:
        constants = schema.get("x-enum-varnames", schema["enum"])
        assert len(constants) == len(schema["enum"])
        # Dart and Swift turn `hash_code` into `hashCode`.
        in_camel_case = {re.sub("_([a-z])", lambda match: match[1].upper(), name) for name in constants}
        assert not in_camel_case & ENUM_MEMBERS, "name the constants with `x-enum-varnames`"


def test_every_field_has_a_type_but_the_one_that_was_released_without():
    def is_typed(schema):
        parts = [schema.get("items"), schema.get("additionalProperties")]
        if schema.get("type") in ("array", "object"):
            return any(part and part is not True and is_typed(part) for part in parts)
        return bool(schema.keys() & {"type", "$ref", "allOf"})

    untyped = {
        f"{model}.{name}"
        for model, schema in document()["components"]["schemas"].items()
        for name, field in schema["properties"].items()
        if not is_typed(field)
    }
    # kotlinx.serialization decodes such a field only with the mapping in examples/kotlin/generator.yaml.
    assert untyped == {"VariantOption.default"}


def test_an_answer_may_gain_fields_and_values():
    answers = schemas_under([operation["responses"] for operation in operations().values()])
    assert not [schema for schema in answers if schema.get("additionalProperties") is False]
    # A hint is made of the actions that a client sends, whose values the client has to know.
    action_fields = list(document()["components"]["schemas"]["MoveAction"]["properties"].values())
    assert not [schema for schema in answers if "enum" in schema and schema not in action_fields]


def test_a_request_schema_says_that_unknown_fields_are_refused():
    assert document()["components"]["schemas"]["RuleOptions"]["additionalProperties"] is False


def test_each_field_with_a_fixed_set_of_values_lists_them_wherever_it_is_inherited():
    fixed = {
        "status",
        "game_status",
        "code",
        "reason",
        "left_reason",
        "variant",
        "phase",
        "kind",
        "bot",
        "choice",
        "type",
    }
    fixed |= {"allowed", "features", "scoring", "empty_stock", "next_round", "visibility", "push_platform"}
    unlisted = {
        f"{model}.{name}"
        for model, schema in document()["components"]["schemas"].items()
        for name, field in schema["properties"].items()
        if name in fixed
        and (text := field.get("items", field))["type"] == "string"
        and not ("enum" in text or listed_values(text))
    }
    # Codes that people type, and a URI.
    assert unlisted == {"CodeRequest.code", "NewScreen.code", "TransferCode.code", "Problem.type"}
    schemas = document()["components"]["schemas"]
    assert schemas["Game"]["properties"]["version"]["description"].startswith("Rises by one")
    assert schemas["Meld"]["properties"]["accepts"] == schemas["HandMeld"]["properties"]["accepts"]


def test_the_fields_of_every_type_of_event_are_described():
    schema = document()["components"]["schemas"]["GameEvent"]
    assert list(event_fields()) == listed_values(schema["properties"]["type"])
    assert len(event_fields()) == len(EVENT.layouts) - 3  # Each draw, and a pass, has two stored forms.
    assert {name for fields in event_fields().values() for name in fields[0] | fields[1]} == set(schema["properties"])
