import json
import time
from hashlib import sha256

import jwt
import pytest

from chalicelib.common.settings import InvalidSettings, load_settings
from chalicelib.service.accounts import id_tokens
from tests.support.provider import AUDIENCE
from tests.support.stacks import InMemory


def refusal(stack, proof, **fields):
    before = stack.items()
    answer = stack.sign_in(proof, **fields)
    assert answer.code == "unauthenticated"
    assert stack.items() == before
    assert proof["id_token"] not in answer.text
    return answer.json["detail"]


def providers(listed):
    return load_settings({"RUMMY_IDENTITY_PROVIDERS": listed if isinstance(listed, str) else json.dumps(listed)})


@pytest.mark.parametrize(
    ("claims", "reason"),
    [
        ({"exp": 1_700_000_000}, "has expired"),
        ({"exp": None}, "lacks one of"),
        ({"iss": "https://other.example.com"}, "another issuer"),
        ({"iss": "https://id.example"}, "another issuer"),
        ({"aud": "com.example.other"}, "another app"),
        ({"aud": None}, "lacks one of"),
        ({"nbf": 2**32}, "not valid yet"),
        ({"sub": ""}, "not a well-formed"),
        ({"token_use": "access"}, "not a well-formed"),
        ({"key": "forged", "key_id": "first"}, "does not match its signature"),
        ({"key": "forged"}, "does not list"),
    ],
)
def test_a_token_that_is_not_quite_right_is_refused_with_the_reason(stack, provider, claims, reason):
    assert reason in refusal(stack, provider.proof(**claims))


@pytest.mark.parametrize(("algorithm", "key"), [("none", None), ("HS256", "a shared secret of thirty-two bytes")])
def test_an_unsigned_or_symmetrically_signed_token_is_refused(stack, provider, algorithm, key):
    token = jwt.encode(provider.claims("ada"), key, algorithm, {"kid": "first"})
    assert "is not signed" in refusal(stack, {"provider": "example", "id_token": token})


def test_a_token_with_its_signature_cut_off_is_refused(stack, provider):
    proof = provider.proof()
    assert "signature" in refusal(stack, proof | {"id_token": proof["id_token"].rpartition(".")[0] + "."})


@pytest.mark.parametrize("text", ["x.y.z", "ü" * 9, "e30.e30.e30", "W10.W10.W10"])
def test_text_that_is_no_token_is_refused_without_asking_the_provider(stack, provider, text):
    refusal(stack, {"provider": "example", "id_token": text})
    assert provider.requests == []


def test_a_nonce_must_be_the_one_in_the_token(stack, provider):
    assert "that nonce" in refusal(stack, provider.proof(nonce="right"), nonce="wrong")
    assert "that nonce" in refusal(stack, provider.proof(), nonce="right")
    stack.sign_in(provider.proof(nonce="right"), nonce="right").ok


def test_an_operator_can_require_a_nonce(provider):
    stack = InMemory(identity_providers={"example": provider.settings["example"] | {"require_nonce": True}})
    assert "with its nonce" in refusal(stack, provider.proof())


def test_an_apple_token_holds_the_hash_of_the_nonce_so_the_token_alone_is_not_enough(provider):
    stack = InMemory(identity_providers={"apple": {"audiences": [AUDIENCE], "jwks_url": provider.jwks_url}})
    hashed = sha256(b"raw").hexdigest()
    proof = provider.proof(iss="https://appleid.apple.com", nonce=hashed) | {"provider": "apple"}
    assert "SHA-256" in refusal(stack, proof, nonce=hashed)
    assert "with its nonce" in refusal(stack, proof)
    stack.sign_in(proof, nonce="raw").ok


def test_both_spellings_of_googles_issuer_lead_to_one_player(provider):
    stack = InMemory(identity_providers={"google": {"audiences": ["ios", AUDIENCE], "jwks_url": provider.jwks_url}})
    issuers = ("https://accounts.google.com", "accounts.google.com")
    first, second = (stack.sign_in(provider.proof(iss=issuer), provider="google").ok for issuer in issuers)
    assert first["player"] == second["player"]


def test_a_rotated_key_is_picked_up_and_the_retired_one_stops_working(stack, provider, monkeypatch):
    stack.sign_in(provider.proof()).ok
    provider.listed_keys = ["second"]
    clock = time.monotonic
    monkeypatch.setattr(time, "monotonic", lambda: clock() + id_tokens.REFETCH_SECONDS)
    stack.sign_in(provider.proof(key="second")).ok
    assert "does not list" in refusal(stack, provider.proof(key="first"))


def test_keys_are_kept_and_made_up_key_ids_do_not_flood_the_provider(stack, provider, monkeypatch):
    monkeypatch.setattr(id_tokens, "REFETCH_SECONDS", 3600)
    stack.sign_in(provider.proof()).ok
    for number in range(3):
        refusal(stack, provider.proof(key_id=f"made-up-{number}"))
    assert len(provider.requests) == 1


@pytest.mark.parametrize("answer", [(500,), (200, (), b"<html>"), (200, (), b'{"keys": []}')])
def test_a_provider_that_is_down_is_a_reason_to_retry_and_not_a_bad_token(stack, provider, answer):
    working, provider.answer = provider.answer, lambda _: answer
    assert stack.sign_in(provider.proof()).code == "unavailable"
    provider.answer = working
    stack.sign_in(provider.proof()).ok


def test_only_listed_providers_are_taken(stack, provider):
    assert stack.anyone.get("/v1/config").ok["identity_providers"] == ["example"]
    assert stack.sign_in(provider.proof(), provider="google").json["errors"][0]["field"] == "provider"


def test_firebase_and_cognito_need_little_setting_up():
    pool = "https://cognito-idp.eu-west-1.amazonaws.com/eu-west-1_Pool"
    listed = providers({"firebase": {"audiences": ["my-project"]}, "cognito": {"issuer": pool, "audiences": ["id"]}})
    assert listed.identity_providers["firebase"].issuer == "https://securetoken.google.com/my-project"
    assert listed.identity_providers["cognito"].jwks_url == f"{pool}/.well-known/jwks.json"


@pytest.mark.parametrize(
    ("listed", "cause"),
    [
        ("{apple", "not valid JSON"),
        (["apple"], "must be an object"),
        ({"apple": {}}, "apple.audiences"),
        ({"apple": {"audiences": "com.example"}}, "apple.audiences must be a list"),
        ({"apple": {"audience": ["a"]}}, "apple.audience is not an option"),
        ({"cognito": {"audiences": ["a"]}}, "cognito.issuer is required"),
        ({"own": {"audiences": ["a"], "issuer": "http://id.example.com"}}, "own.jwks_url must be an https"),
    ],
)
def test_a_faulty_list_of_providers_stops_the_start_and_names_the_fault(listed, cause):
    with pytest.raises(InvalidSettings, match=f"RUMMY_IDENTITY_PROVIDERS: .*{cause}"):
        providers(listed)
