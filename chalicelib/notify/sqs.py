"""The delivery queue on SQS."""

from collections.abc import Sequence

from chalicelib.common import aws
from chalicelib.notify.deliveries import Delivery
from chalicelib.notify.ports import Undelivered

BATCH = 10


class SqsQueue:
    def __init__(self, url: str) -> None:
        self._url = url
        self._client = aws.client("sqs")

    def put(self, deliveries: Sequence[Delivery]) -> None:
        for start in range(0, len(deliveries), BATCH):
            batch = enumerate(deliveries[start : start + BATCH])
            entries = [{"Id": str(number), "MessageBody": delivery.to_json()} for number, delivery in batch]
            if self._client.send_message_batch(QueueUrl=self._url, Entries=entries).get("Failed"):
                raise Undelivered("the queue refused part of a batch")

    def postpone(self, receipt_handle: str, seconds: int) -> None:
        """A retry hides the message for a while. Sending a new one would count towards Lambda's recursion limit."""
        self._client.change_message_visibility(
            QueueUrl=self._url, ReceiptHandle=receipt_handle, VisibilityTimeout=seconds
        )
