"""Bad input to `python -m infra` is refused by name, before anything is built or any account is called."""

import pytest

from chalicelib.common import aws
from infra import __main__ as command
from infra.account import Account, emulator_address
from infra.errors import CannotProceed
from infra.stage import STAGES_FILE, load_stage


@pytest.mark.parametrize(
    ("stage", "text", "cause"),
    [
        ("Prod!", "", "lower-case letters and digits"),
        ("prdo", "[prod]", "has no stage prdo"),
        ("prod", "[prod", "cannot read"),
        ("prod", "webhooks = true\n[prod]", "webhooks must stand under a stage's heading"),
        ("prod", "[prod]\nwebsockets = true", "websockets: is not an option"),
        ("prod", "[prod]\nkeep_data = 'no'", "keep_data: Input should be a valid boolean"),
        ("prod", "[prod]\nlog_days = 10", "log_days"),
        ("prod", "[prod]\ntable = ''", "table"),
        ("prod", "[prod]\ncors_origins = ['example.com']", "cors_origins"),
        ("prod", "[prod]\ncors_origins = ['']", "cors_origins"),
        ("prod", "[prod]\npush_fcm = 'rummy'", "push_fcm"),
        ("prod", "[prod]\nidentity_providers.apple = {}", "apple.audiences"),
        ("prod", f"[prod]\ncors_origins = {['https://play.example.com'] * 200}", "4 KB"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_stage_is_named(tmp_path, stage, text, cause):
    (tmp_path / "stages.toml").write_text(text)

    with pytest.raises(SystemExit, match=f"^error: .*{cause}"):
        command.main(["package", "--stage", stage, "--stages", str(tmp_path / "stages.toml"), "--out", str(tmp_path)])

    assert [path.name for path in tmp_path.iterdir()] == ["stages.toml"]


def test_the_examples_in_the_stages_file_are_valid_once_uncommented(tmp_path):
    lines = [line.removeprefix("# ") if " = " in line else line for line in STAGES_FILE.read_text().splitlines()]
    (tmp_path / "stages.toml").write_text("\n".join(lines))

    prod = load_stage("prod", tmp_path / "stages.toml")

    assert prod.keeps_data
    assert {"RUMMY_PUSH_FCM", "RUMMY_IDENTITY_PROVIDERS"} <= prod.settings.keys()


@pytest.mark.parametrize("text", ["", "127.0.0.1:4566", "https://example.com", "http://127.0.0.1.example.com:80"])
def test_an_emulator_must_be_on_this_machine(text):
    with pytest.raises(CannotProceed, match="on this machine"):
        emulator_address(text)


def test_the_region_is_read_as_the_aws_cli_reads_it_and_is_never_guessed(monkeypatch):
    monkeypatch.delenv("AWS_DEFAULT_REGION")
    with pytest.raises(CannotProceed, match="set AWS_REGION"):
        Account(None)

    monkeypatch.setenv("AWS_REGION", "eu-west-1")

    assert Account(None).region == aws.client("sqs").meta.region_name == "eu-west-1"
