# The linter does not follow the references from extensions, such as `x-websocket`.
../../openapi.yaml:
  no-unused-components:
    - "#/components/schemas/Notice"
    - "#/components/schemas/SocketNotice"
    - "#/components/schemas/ClubNotice"
    - "#/components/schemas/ClubWebhookPayload"
