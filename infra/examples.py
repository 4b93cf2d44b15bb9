"""The extremes of a stage, for cfn-lint and the tests."""

from infra.stage import Options, Stage

_APPLICATION = "arn:aws:sns:us-east-1:123456789012:app/{}/rummy"
_APPLE = {
    "audiences": ["com.example.rummy"],
    "team_id": "TEAM123456",
    "key_id": "KEY1234567",
    "key": "arn:aws:secretsmanager:us-east-1:123456789012:secret:rummy-apple-AbCdEf",
}
_EVERY_OPTION = {
    "alarm_email": "operator@example.com",
    "monthly_budget": 50,
    "domain": "api.example.com",
    "domain_certificate": "arn:aws:acm:us-east-1:123456789012:certificate/00000000-0000-4000-8000-000000000000",
    "open_requests_per_address": 300,
    "webhooks": True,
    "push_apns": _APPLICATION.format("APNS"),
    "push_apns_sandbox": _APPLICATION.format("APNS_SANDBOX"),
    "push_fcm": _APPLICATION.format("GCM"),
    "identity_providers": {"apple": _APPLE},
    "retention_days": 365,
}

FULLEST = Stage("prod", Options.model_validate(_EVERY_OPTION))
FULLEST_HTTP = Stage(
    "prod", Options.model_validate(_EVERY_OPTION | {"gateway": "http", "open_requests_per_address": None})
)
BAREST = Stage("dev", Options.model_validate({"websocket": False, "alerts": False}))
