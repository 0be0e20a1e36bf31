import subprocess
import sys

import pytest

from pipeline.llm import CouncilError, council_from_env
from pipeline.llm.doctor import check_council
from pipeline.llm.settings import ROLES
from testkit.llm.ndas import STANDARD, calls, review
from testkit.llm.stand_in import Raw, StandIn

ALL_OPENAI = {f"FIRSTREAD_{role.upper()}": "openai:m" for role in ROLES} | {"OPENAI_API_KEY": "k"}


def test_a_key_in_the_environment_sends_nothing(server):
    assert calls(review(STANDARD, server.env())) == []
    assert all(check.ok and "nothing leaves" in check.message for check in check_council(server.env()))
    assert server.requests == []


def test_an_embedded_council_loads_no_sdk():
    code = "import sys, pipeline.llm as m; m.council_from_env({}); print({'openai', 'anthropic'} & {*sys.modules})"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.strip() == "set()"


@pytest.mark.parametrize(
    ("env", "message"),
    [
        ({"FIRSTREAD_CRITIC": "gpt"}, "FIRSTREAD_CRITIC must be embedded, openai:MODEL or anthropic:MODEL"),
        ({"FIRSTREAD_CRITIC": "openai:"}, "FIRSTREAD_CRITIC must be"),
        ({"FIRSTREAD_CRITIC": "anthropic:m", "OPENAI_API_KEY": "k"}, "set ANTHROPIC_API_KEY"),
        ({"FIRSTREAD_CRITIC": "openai:m", "OPENAI_BASE_URL": "localhost:1"}, "OPENAI_BASE_URL must be a URL"),
        (ALL_OPENAI | {"FIRSTREAD_MODEL_TIMEOUT": "soon"}, "FIRSTREAD_MODEL_TIMEOUT must be a number"),
        (ALL_OPENAI | {"FIRSTREAD_MODEL_EFFORT": "hard"}, "FIRSTREAD_MODEL_EFFORT must be one of: default, none"),
        (ALL_OPENAI, "FIRSTREAD_ALLOW_SINGLE_PROVIDER"),
        (ALL_OPENAI | {"FIRSTREAD_ALLOW_SINGLE_PROVIDER": "false"}, "every step"),
    ],
)
def test_bad_settings_say_what_to_mend(env, message):
    with pytest.raises(CouncilError, match=message):
        council_from_env(env)


def test_one_host_is_one_provider_in_either_wire_format(server):
    env = server.env(extractor="openai", analyzer="anthropic", adversary="openai", critic="anthropic")
    assert all(check.ok for check in check_council(env))
    (refusal,) = check_council(env | {"FIRSTREAD_ALLOW_SINGLE_PROVIDER": ""})
    assert not refusal.ok and server.host in refusal.message


def test_a_roles_own_server_never_gets_the_vendors_key(server):
    with StandIn() as local:
        own = {"FIRSTREAD_CRITIC": " OpenAI:qwen3:8b ", "FIRSTREAD_CRITIC_BASE_URL": f"http://{local.host}/v1/"}
        check_council(server.env(analyzer="openai") | own)
    assert [(r.headers["authorization"], r.body["model"]) for r in local.requests] == [("Bearer none", "qwen3:8b")]
    assert [r.headers["authorization"] for r in server.requests] == ["Bearer openai-key"]


def test_doctor_makes_one_tiny_call_a_role_and_says_who_sees_what(server):
    checks = {check.role: check for check in check_council(server.env(extractor="openai", critic="anthropic"))}
    assert [len(request.everything) < 600 for request in server.requests] == [True, True]
    assert server.host in checks["extractor"].message and "no playbook" in checks["extractor"].message
    assert "findings" in checks["critic"].message and "Embedded" in checks["analyzer"].message


def test_doctor_warns_that_an_extractor_alone_buys_nothing(server):
    assert "for nothing" in check_council(server.env(extractor="openai"))[0].message
    assert "for nothing" not in check_council(server.env(extractor="openai", critic="openai"))[0].message


@pytest.mark.parametrize(("status", "advice"), [(401, "API key"), (404, "model's name"), (400, "structured output")])
def test_doctor_says_how_to_mend_a_role(server, vendor, status, advice):
    server.answer = lambda asked: Raw(status)
    check = check_council(server.env(critic=vendor))[-1]
    assert not check.ok and advice in check.message
    assert len(server.requests) == 1


def test_an_effort_is_sent_only_when_set_and_a_roles_own_comes_first(server, vendor):
    env = server.env(analyzer=vendor, adversary=vendor, critic=vendor)
    own = {"FIRSTREAD_ADVERSARY_EFFORT": "High", "FIRSTREAD_CRITIC_EFFORT": "default"}

    checks = check_council(env) + check_council(env | own | {"FIRSTREAD_MODEL_EFFORT": "low"})

    assert all(check.ok for check in checks)
    assert [request.effort for request in server.requests] == ["", "", "", "low", "high", ""]
