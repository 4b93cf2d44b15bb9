"""The REST and WebSocket APIs. Neither keeps access or execution logs: those would hold watch tokens and tickets."""

import json
import re
from collections.abc import Iterable

from chalicelib.api.http import http_api, problems
from chalicelib.api.http.cors import cors_headers
from chalicelib.common.refusals import Refusal
from infra.resources.terms import Json, resource, sub
from infra.stage import Stage

API_IDS = {"rest": "RestAPI", "http": "HttpAPI"}
"""The logical id of each kind of gateway."""
METHODS = ("get", "head", "post", "put", "patch", "delete", "options")
SMALLEST_BURST = 100
"""The reference page asks for all of its files at once."""
LARGEST_BURST = 1250
"""The quota in the regions that have the lowest."""

_NO_ROUTE = Refusal("not_found", "There is no route at that path. /openapi.json lists the routes.")
RATE_LIMITED = Refusal("rate_limited", "Too many requests. Wait a moment and send the same request again.")
# None of them repeats the gateway's own message, which can quote the Authorization header.
_GATEWAY_REFUSALS = {
    "DEFAULT_4XX": Refusal("invalid_request", "The gateway could not read the request."),
    "MISSING_AUTHENTICATION_TOKEN": _NO_ROUTE,
    "INVALID_SIGNATURE": _NO_ROUTE,
    "RESOURCE_NOT_FOUND": _NO_ROUTE,
    "THROTTLED": RATE_LIMITED,
    "QUOTA_EXCEEDED": RATE_LIMITED,
    "WAF_FILTERED": RATE_LIMITED,
    "DEFAULT_5XX": problems.internal_error(),
    "API_CONFIGURATION_ERROR": problems.unavailable(),  # Also what a throttled function is reported as.
    "INTEGRATION_FAILURE": problems.unavailable(),
    "INTEGRATION_TIMEOUT": problems.unavailable(),
}
_INVOKE_THE_APP = sub(
    "arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${APIHandler.Arn}/invocations"
)
TO_THE_APP: Json = {"type": "aws_proxy", "httpMethod": "POST", "uri": _INVOKE_THE_APP}


def rest_api(stage: Stage, paths: Iterable[str]) -> Json:
    definition = {
        "info": {"title": stage.stack},
        # Every method of every path goes to the app, which knows a 404 from a 405 and which origins to allow.
        "paths": {path: dict.fromkeys(METHODS, _operation(path)) for path in (*paths, "/{proxy+}")},
        "definitions": None,
        "x-amazon-apigateway-gateway-responses": {
            kind: _gateway_response(refusal) for kind, refusal in _GATEWAY_REFUSALS.items()
        },
    }
    properties = {
        "Name": stage.stack,
        "StageName": stage.name,
        "EndpointConfiguration": {"Type": "REGIONAL"},
        "MinimumCompressionSize": http_api.FROM_BYTES,
        # It decodes an icon only if the first type that the browser accepts, such as image/avif, is listed.
        "BinaryMediaTypes": ["image/*"],
        "MethodSettings": [{"ResourcePath": "/*", "HttpMethod": "*", **throttling(stage)}],
        # Without this, SAM makes a second stage called "Stage", with none of these limits.
        "OpenApiVersion": "2.0",
        "DefinitionBody": definition,
    }
    return {"RestAPI": {"Properties": properties}}


def websocket_api(stage: Stage) -> Json:
    if not stage.options.websocket:
        return {}
    routes = [f"Websocket{kind}Route" for kind in ("Connect", "Message", "Disconnect")]
    settings = resource(
        "ApiGatewayV2::Stage",
        StageName=stage.name,
        # Chalice's one deployment is never renewed, so a later change to a route would not take effect.
        AutoDeploy=True,
        DeploymentId=None,
        DefaultRouteSettings=throttling(stage),
    )
    return {
        "WebsocketAPI": {"Properties": {"Name": f"{stage.stack}-socket"}},
        "WebsocketAPIDeployment": None,
        "WebsocketAPIStage": settings | {"DependsOn": routes},
    }


def problem_headers(refusal: Refusal) -> dict[str, str]:
    """The gateway cannot choose among origins. Its refusals hold nothing private, so any page may read them."""
    return problems.problem_headers(refusal) | cors_headers(("*",), "") | {"Cache-Control": "no-store"}


def throttling(stage: Stage) -> Json:
    """Each method of each path, and each of the socket's routes, gets this much by itself."""
    rate = stage.options.requests_per_second
    return {"ThrottlingRateLimit": rate, "ThrottlingBurstLimit": max(SMALLEST_BURST, min(2 * rate, LARGEST_BURST))}


def path_parameters(path: str, **details: object) -> list[Json]:
    return [{"name": name, "in": "path", "required": True, **details} for name in re.findall(r"{(\w+)\+?}", path)]


def _operation(path: str) -> Json:
    return {
        "parameters": path_parameters(path, type="string"),
        "consumes": None,
        "responses": {"200": {"description": "Whatever the app answers", "schema": None}},
        "x-amazon-apigateway-integration": TO_THE_APP,
    }


def _gateway_response(refusal: Refusal) -> Json:
    document = problems.problem(refusal)
    headers = {name: f"'{value}'" for name, value in problem_headers(refusal).items()}
    headers["X-Request-Id"] = "context.requestId"
    return {
        "statusCode": str(document["status"]),
        "responseParameters": {f"gatewayresponse.header.{name}": value for name, value in headers.items()},
        "responseTemplates": {"application/json": json.dumps(document)},
    }
