#!/usr/bin/python3
"""Floods one daemon on loopback, beside an idle one, and compares their sound, memory and descriptors."""

import argparse
import contextlib
import sched
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

from rig import Rig, wait_for
from traffic import Steps, Traffic


@dataclass
class Watch:
    rig: Rig
    megabytes: list[float] = field(default_factory=list)
    descriptors: list[int] = field(default_factory=list)

    def steps(self) -> Steps:
        while True:
            self.megabytes.append(self.rig.megabytes())
            self.descriptors.append(self.rig.descriptors().total())
            yield 5

    def peaks(self) -> list[float]:
        """Of memory, in each third of the run. The flight recorder fills up in the first."""
        count = len(self.megabytes)
        return [round(max(self.megabytes[i * count // 3 : (i + 1) * count // 3]), 1) for i in range(3)]


def reloads(rig: Rig) -> Steps:
    while True:
        yield 3
        rig.save_scene()


def run(all_steps: list[Steps], seconds: float) -> None:
    """Takes them in turn, on one thread."""
    scheduler = sched.scheduler()
    end = time.monotonic() + seconds

    def advance(steps: Steps) -> None:
        pause = next(steps, None)
        if pause is not None and time.monotonic() + pause < end:
            scheduler.enter(pause, 0, advance, (steps,))

    for steps in all_steps:
        advance(steps)
    scheduler.run()


def soak(flooded: Rig, idle: Rig, seconds: int) -> list[str]:
    """Prints the figures, and gives the faults."""
    traffic = Traffic(flooded.port, flooded.web_port)
    games = [traffic.game(), Traffic(idle.port, idle.web_port).game()]
    run(games, 2)
    before = flooded.descriptors()
    captures = [rig.capture(seconds) for rig in (flooded, idle)]
    watches = [Watch(flooded), Watch(idle)]
    aborted = traffic.aborted_connections(1000, 0.7 * seconds)
    load = [traffic.flood(), aborted, *traffic.slow_readers(), reloads(flooded)]
    run(games + load + [watch.steps() for watch in watches], seconds)
    for steps in load:
        steps.close()
    deadline = time.monotonic() + 0.2 * seconds + 10
    while any(capture.poll() is None for capture in captures) and time.monotonic() < deadline:
        run(games, 1)
    with contextlib.suppress(TimeoutError):
        wait_for(lambda: flooded.descriptors().total() <= before.total(), "the connections to close")
    after = flooded.descriptors()

    breaks, idle_breaks = flooded.breaks(), idle.breaks()
    reloaded = flooded.log().count("reloaded")
    print(f"Sent in {seconds} s: {dict(traffic.sent)}. Reloaded {reloaded} times.")
    for watch, seconds_broken in zip(watches, (breaks, idle_breaks), strict=True):
        status = watch.rig.status()
        print(f"{watch.rig.folder.name}: breaks in seconds {seconds_broken}; {status['underruns']} underruns")
        print(f"    peak MB in each third: {watch.peaks()}; {len(watch.rig.log().splitlines())} lines of log")
        print(f"    {min(watch.descriptors)} to {max(watch.descriptors)} descriptors; {status['messages']}")
    print(f"Descriptors before and after: {before.total()}, {after.total()}; new: {list(after - before)}")

    _, middle, last = watches[0].peaks()
    checks = {
        "a capture failed": all(capture.poll() == 0 for capture in captures),
        "the idle daemon was hardly heard": len(idle_breaks) < seconds / 10,
        "the sound broke": all(any(abs(at - other) <= 1 for other in idle_breaks) for at in breaks),
        "memory grew": last <= 1.05 * middle,
        "descriptors were left open": after.total() <= before.total(),
        "reloads were missed": reloaded >= 0.9 * (flooded.versions - 1),
        "too few connections were made": traffic.sent["aborted connections"] == 1000,
    }
    return [fault for fault, passed in checks.items() if not passed]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=1800, choices=range(30, 36_001), metavar="30..36000")
    parser.add_argument("--program", type=Path, default=Path(__file__).parents[2] / "build/bin/roomtone")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as stack:
        flooded, idle = (Rig(options.program, Path(folder, name), stack) for name in ("flooded", "idle"))
        faults = soak(flooded, idle, options.seconds)
    if faults:
        sys.exit("Failed: " + "; ".join(faults))
    print("Passed.")


if __name__ == "__main__":
    main()
