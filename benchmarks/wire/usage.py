"""What a process is using, from Linux's /proc."""

import os
from pathlib import Path


def memory_mb(pid: int, *, peak: bool = False) -> int:
    """Resident memory."""
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    line = next(each for each in lines if each.startswith("VmHWM" if peak else "VmRSS"))
    return round(int(line.split()[1]) / 1024)


def cpu_seconds(pid: int, *, main_thread: bool = False) -> float:
    folder = Path(f"/proc/{pid}/task/{pid}" if main_thread else f"/proc/{pid}")
    user, system = (folder / "stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
