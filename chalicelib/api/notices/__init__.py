"""Ways to be told of changes: WebSocket, mobile push and webhooks."""
