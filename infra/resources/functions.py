"""The Lambda functions, their log and what sets them off."""

import json
from typing import NamedTuple

from chalicelib.storage import keys
from infra.resources.table import STREAM_ARN
from infra.resources.terms import Json, attribute, ref, resource, sub
from infra.stage import Stage

LIGHT_MEMORY_MB = 512
WEBHOOK_BATCHES_AT_ONCE = 20
"""So that receivers which hang cannot use up the account's concurrency."""
STREAM_BATCH = 25
STREAM_BATCHES_AT_ONCE = 10
"""For each shard. Lambda allows no more."""


class Function(NamedTuple):
    name: str
    """As the app calls it."""
    id: str
    """As Chalice calls it in the template."""
    seconds: int
    plays: bool = False
    """Computer players run in it, and so it gets the stage's full memory, and the processor time that goes with it."""


API = Function("api", "APIHandler", 28, plays=True)  # A REST API gives up after 29, an HTTP API after 30.
SWEEP = Function("sweep", "Sweep", 60, plays=True)
STREAM = Function("stream", "Stream", 60)
DELIVER = Function("deliver", "Deliver", 60)  # A webhook may take 20.
SOCKET_CONNECT = Function("socket_connect", "WebsocketConnect", 28)
SOCKET_MESSAGE = Function("socket_message", "WebsocketMessage", 28)
SOCKET_DISCONNECT = Function("socket_disconnect", "WebsocketDisconnect", 28)

# Lambda's documentation allows a filter on the `dynamodb` key alone.
STREAM_FILTERS = [
    {"dynamodb": {"Keys": {"sk": {"S": [rule]}}}} for rule in (keys.GAME_SORT, {"prefix": keys.message.prefix})
]
_LOG_LEVELS = {
    "LogFormat": "JSON",  # Levels apply to no other format.
    "SystemLogLevel": "WARN",  # Lambda's own lines then appear only for a run that failed.
    "ApplicationLogLevel": "INFO",  # Lambda counts every line of ours as INFO, since none has a timestamp.
}


def functions_of(stage: Stage) -> list[Function]:
    sockets = [SOCKET_CONNECT, SOCKET_MESSAGE, SOCKET_DISCONNECT] if stage.options.websocket else []
    return [API, SWEEP, STREAM, *([DELIVER] if stage.has_deliveries else []), *sockets]


def functions(stage: Stage, runtime: str, architecture: str) -> Json:
    properties: dict[Function, Json] = {
        function: {
            "Runtime": runtime,
            "Architectures": [architecture],
            "Timeout": function.seconds,
            "MemorySize": stage.options.memory_mb if function.plays else min(stage.options.memory_mb, LIGHT_MEMORY_MB),
            "Role": attribute(f"{function.id}Role", "Arn"),
            "Environment": {"Variables": stage.settings | _addresses(stage)},
            "LoggingConfig": {"LogGroup": ref("Log"), **_LOG_LEVELS},
        }
        for function in functions_of(stage)
    }
    # The next sweep is a minute away, so one that failed or was held up is not worth running again.
    properties[SWEEP]["EventInvokeConfig"] = {"MaximumRetryAttempts": 0, "MaximumEventAgeInSeconds": 60}
    properties[STREAM]["Events"] = {"StreamDynamodbEventSource": {"Properties": _stream_source()}}
    if stage.has_deliveries:
        properties[DELIVER]["Events"] = _delivery_sources(stage)
    log = resource("Logs::LogGroup", LogGroupName=f"/aws/lambda/{stage.stack}", RetentionInDays=stage.options.log_days)
    return {"Log": log} | {function.id: {"Properties": each} for function, each in properties.items()}


def socket_address(stage: Stage) -> Json:
    if stage.emulator:
        return sub(f"ws{stage.emulator.removeprefix('http')}/_aws/execute-api/${{WebsocketAPI}}/{stage.name}")
    return sub(f"wss://${{WebsocketAPI}}.execute-api.${{AWS::Region}}.${{AWS::URLSuffix}}/{stage.name}")


def _addresses(stage: Stage) -> Json:
    addresses: Json = {}
    if stage.has_deliveries:
        addresses["RUMMY_DELIVERY_QUEUE_URL"] = ref("Deliveries")
    if stage.options.webhooks:
        addresses["RUMMY_WEBHOOK_QUEUE_URL"] = ref("Webhooks")
    if stage.options.websocket:
        addresses["RUMMY_WEBSOCKET_URL"] = socket_address(stage)
    return addresses


def _delivery_sources(stage: Stage) -> Json:
    def source(queue: str, **properties: object) -> Json:
        properties |= {"Queue": attribute(queue, "Arn"), "FunctionResponseTypes": ["ReportBatchItemFailures"]}
        return {"Type": "SQS", "Properties": properties}

    sources = {"DeliverSqsEventSource": source("Deliveries")}
    if stage.options.webhooks:
        sources["WebhookSource"] = source("Webhooks", ScalingConfig={"MaximumConcurrency": WEBHOOK_BATCHES_AT_ONCE})
    return sources


def _stream_source() -> Json:
    return {
        "Stream": STREAM_ARN,
        "BatchSize": STREAM_BATCH,
        # Lambda still keeps each item's records in order, and the worker needs not even that.
        "ParallelizationFactor": STREAM_BATCHES_AT_ONCE,
        "FilterCriteria": {"Filters": [{"Pattern": json.dumps(each)} for each in STREAM_FILTERS]},
        "FunctionResponseTypes": ["ReportBatchItemFailures"],
        # Without these, one bad record would hold up every notice behind it for a day.
        "BisectBatchOnFunctionError": True,
        "MaximumRetryAttempts": 8,
        "MaximumRecordAgeInSeconds": 3600,
        # The queue is sent the records' positions, never their contents.
        "DestinationConfig": {"OnFailure": {"Destination": attribute("StreamDeadLetters", "Arn")}},
    }
