"""Notices: WebSocket, mobile push, alerts and webhooks."""
