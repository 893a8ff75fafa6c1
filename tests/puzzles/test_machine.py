import pytest

from matein.puzzles import machine

LAYOUTS = {
    "0::/pod/box": {"pod/cpu.max": "50000 100000", "pod/box/cpu.max": "max 100000", "pod/box/memory.max": "4096"},
    "3:cpu,cpuacct:/docker/a\n2:memory:/docker/a": {
        "cpu/cpu.cfs_quota_us": "100000",
        "cpu/cpu.cfs_period_us": "100000",
        "memory/memory.limit_in_bytes": "4096",
    },
}


@pytest.mark.parametrize("own", LAYOUTS)
def test_a_containers_limits_count(own, tmp_path, monkeypatch):
    for name, text in {"own": own, **LAYOUTS[own]}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    monkeypatch.setattr(machine, "GROUPS", str(tmp_path))
    monkeypatch.setattr(machine, "OWN_GROUPS", str(tmp_path / "own"))
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(64), raising=False)
    assert (machine.usable_cores(), machine.usable_memory()) == (1, 4096)
