import os
import signal
import subprocess
import sys

import psutil
import pytest

from matein.workers.private_redis import CannotStart, lock_folder

HOLDER = """
import pathlib, sys
from matein.workers.private_redis import PrivateRedis
print(PrivateRedis(pathlib.Path(sys.argv[1])).__enter__().process.pid, flush=True)
input()
"""


def test_the_folder_stays_locked_while_a_killed_services_redis_lives(tmp_path, monkeypatch):
    monkeypatch.setattr("matein.workers.private_redis.LOCK_PATIENCE", 0.2)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", HOLDER, tmp_path], **pipes) as holder:
        server = psutil.Process(int(holder.stdout.readline()))
        try:
            held = {file.path for file in server.open_files()}
            server.send_signal(signal.SIGSTOP)
            holder.kill()
            with pytest.raises(CannotStart):
                lock_folder(tmp_path)
        finally:
            os.killpg(server.pid, signal.SIGKILL)
    assert str(tmp_path / "lock") in held
