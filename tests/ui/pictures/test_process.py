"""The drawing process, when it or the bot comes to harm."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from bot.engine import Card
from bot.ui.pictures import process as process_module
from bot.ui.pictures.drawing import draw
from bot.ui.pictures.process import DrawingProcess
from bot.ui.pictures.scene import Scene

SCENE = Scene(spotlight=[Card(name="Night Watchman")])
UNGUARDED_SCRIPT = """
import asyncio
from bot.client import create_bot
from bot.engine import Card
from bot.settings import Settings
from bot.ui.pictures.scene import Scene

print("started", flush=True)
painter = create_bot(Settings(offline=True)).app.sender.painter
picture = asyncio.run(painter.paint(Scene(spotlight=[Card(name="Night Watchman")])))
print(picture[6:10].decode(), flush=True)
input()
"""

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


@pytest.fixture
def process():
    started = DrawingProcess()
    yield started
    started.close()


def test_drawing_goes_on_after_its_process_is_killed(process):
    before = process.run(draw, SCENE, {})
    [child] = process._processes
    child.kill()
    assert process.run(draw, SCENE, {}) == before


def test_a_process_that_hangs_is_killed_and_costs_one_picture(process, monkeypatch):
    before = process.run(draw, SCENE, {})
    [child] = process._processes
    os.kill(child.pid, signal.SIGSTOP)
    with monkeypatch.context() as impatient:
        impatient.setattr(process_module, "TIMEOUT", 0.05)
        with pytest.raises(TimeoutError):
            process.run(draw, SCENE, {})
    assert process.run(draw, SCENE, {}) == before
    assert child.exitcode == -signal.SIGKILL


def test_a_script_without_a_main_guard_runs_once_and_its_kill_leaves_no_process(tmp_path):
    script = tmp_path / "elsewhere" / "script.py"
    script.parent.mkdir()
    script.write_text(UNGUARDED_SCRIPT)
    (tmp_path / "pickle.py").write_text("raise SystemExit('The working folder was imported.')")
    env = os.environ | {"PYTHONPATH": str(Path(__file__).parents[3])}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, script], env=env, cwd=tmp_path, **pipes) as bot:
        said = [bot.stdout.readline(), bot.stdout.readline()]
        bot.kill()
        # Its children share its output, which therefore ends only when the last of them does.
        rest, _ = bot.communicate(timeout=60)
    assert (said, rest) == (["started\n", "JFIF\n"], "")
