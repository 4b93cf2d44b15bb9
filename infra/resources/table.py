"""The table. One that the stack did not make (kept from an earlier stack, or restored) is used but not managed."""

from chalicelib.storage.adapters.dynamodb_shape import SHAPE, STREAM_VIEW, TTL_ATTRIBUTE
from infra.resources.terms import Json, attribute, ref, resource
from infra.stage import Stage

EXISTING_STREAM = "ExistingStreamArn"

PARAMETERS = {
    EXISTING_STREAM: {
        "Type": "String",
        "Default": "",
        "Description": "The stream of a table that exists already. If this is empty, the stack makes the table.",
    }
}
CONDITIONS = {"MakesTable": {"Fn::Equals": [ref(EXISTING_STREAM), ""]}}
STREAM_ARN = {"Fn::If": ["MakesTable", attribute("Table", "StreamArn"), ref(EXISTING_STREAM)]}


def table(stage: Stage) -> Json:
    policy = "Retain" if stage.keeps_data else "Delete"
    definition = resource(
        "DynamoDB::Table",
        TableName=stage.table,
        **SHAPE,
        StreamSpecification={"StreamViewType": STREAM_VIEW},
        TimeToLiveSpecification={"AttributeName": TTL_ATTRIBUTE, "Enabled": True},
        PointInTimeRecoverySpecification={"PointInTimeRecoveryEnabled": True},
        SSESpecification={"SSEEnabled": True},
        DeletionProtectionEnabled=stage.keeps_data,
    )
    return {"Table": definition | {"Condition": "MakesTable", "DeletionPolicy": policy, "UpdateReplacePolicy": policy}}
