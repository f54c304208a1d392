import logging
import os
import random
import secrets

import pytest

from tests.support.discord import simulated_server


@pytest.fixture(autouse=True)
def _no_settings_from_this_machine(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith("DRAFTNIGHT_")]:
        monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def _repeatable_deals(monkeypatch, request):
    """A test gets the same cards in every run. DEAL=anything gives every test others."""
    seed = request.node.nodeid + os.environ.get("DEAL", "")
    dice = random.Random(seed)
    random.seed(seed)
    monkeypatch.setattr(secrets, "randbits", dice.getrandbits)
    monkeypatch.setattr(secrets, "SystemRandom", lambda: dice)


@pytest.fixture
def no_errors_logged(caplog):
    """Background jobs and handlers only log their failures. Clear `caplog` to expect one."""
    yield
    errors = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert not errors, "\n".join(caplog.handler.format(record) for record in errors)


@pytest.fixture
def settings():
    """Overrides of the test settings. Redefine or parametrize it where a test needs others."""
    return {}


@pytest.fixture
async def server(tmp_path, settings, no_errors_logged):
    """The real bot on a real database, in a simulated Discord server."""
    async with simulated_server(tmp_path / "data", **settings) as running:
        yield running
