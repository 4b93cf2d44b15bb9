"""Readies a table that the stack did not make. A restored one comes without its stream, expiry and backups."""

from typing import Any

from chalicelib.storage.adapters.dynamodb_shape import SHAPE, STREAM_VIEW, TTL_ATTRIBUTE
from infra.errors import CannotProceed
from infra.stage import Stage


def find_table(client: Any, name: str) -> Any:
    try:
        return client.describe_table(TableName=name)["Table"]
    except client.exceptions.ResourceNotFoundException:
        return None


def require_usable(table: Any) -> None:
    name, stream = table["TableName"], table.get("StreamSpecification", {})
    if _keys(table) != _keys(SHAPE):
        raise CannotProceed(f"the table {name} exists, but its keys or index are not this app's")
    if table["TableStatus"] != "ACTIVE":
        raise CannotProceed(f"the table {name} is {table['TableStatus']}: try again when it is ACTIVE")
    if stream.get("StreamEnabled") and stream["StreamViewType"] != STREAM_VIEW:
        raise CannotProceed(f"the stream of the table {name} must carry {STREAM_VIEW}: switch it off, and deploy again")


def prepare(client: Any, stage: Stage) -> str:
    """Switches on what the template would have, and returns the stream's ARN."""
    named, table = {"TableName": stage.table}, find_table(client, stage.table)

    def update(**change: object) -> None:
        client.update_table(**named, **change)
        client.get_waiter("table_exists").wait(**named, WaiterConfig={"Delay": 2, "MaxAttempts": 150})

    if not table.get("StreamSpecification", {}).get("StreamEnabled"):
        update(StreamSpecification={"StreamEnabled": True, "StreamViewType": STREAM_VIEW})
    if stage.keeps_data and not table.get("DeletionProtectionEnabled"):
        update(DeletionProtectionEnabled=True)
    if client.describe_time_to_live(**named)["TimeToLiveDescription"]["TimeToLiveStatus"] == "DISABLED":
        client.update_time_to_live(**named, TimeToLiveSpecification={"AttributeName": TTL_ATTRIBUTE, "Enabled": True})
    client.update_continuous_backups(**named, PointInTimeRecoverySpecification={"PointInTimeRecoveryEnabled": True})
    stream_arn: str = find_table(client, stage.table)["LatestStreamArn"]
    return stream_arn


def _keys(table: Any) -> object:
    types = {each["AttributeName"]: each["AttributeType"] for each in table["AttributeDefinitions"]}
    indexes = {index["IndexName"]: index["KeySchema"] for index in table.get("GlobalSecondaryIndexes", ())}
    return types, table["KeySchema"], indexes
