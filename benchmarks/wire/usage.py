"""What a process and its children are using, from Linux's /proc."""

import os
from pathlib import Path


def children(pid: int) -> list[int]:
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(child) for listed in lists for child in listed.read_text().split()]


def memory_mb(pid: int, *, peak: bool = False) -> int:
    """Resident memory. Pages that the processes share count for each."""
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    line = next(each for each in lines if each.startswith("VmHWM" if peak else "VmRSS"))
    own = round(int(line.split()[1]) / 1024)
    return own + sum(memory_mb(child, peak=peak) for child in children(pid))


def cpu_seconds(pid: int, *, main_thread: bool = False) -> float:
    folder = Path(f"/proc/{pid}/task/{pid}" if main_thread else f"/proc/{pid}")
    user, system = (folder / "stat").read_text().rpartition(")")[2].split()[11:13]
    own = (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
    return own if main_thread else own + sum(map(cpu_seconds, children(pid)))
