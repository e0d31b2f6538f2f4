"""A daemon that plays a steady tone into a JACK server of its own, and what is measured of it."""

import contextlib
import json
import os
import re
import subprocess
import time
import wave
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

RATE = 48_000
# No whole number of its cycles fits in a period, so a lost period shows.
TONE_HZ = 997
SCENE = """
bed.tone = {{ file = "tone.wav", send = 0 }}
zone.far = {{ sphere = {{ center = [0, 900, 0], radius = {version} }}, reverb = "hall" }}
reverb.hall.decay = 2
emitter.far{version} = {{ file = "tone.wav", position = [0, 900, 0] }}
crowd.unheard = {{ kind = "pedestrian", when = 0, tiers = [{{ file = "tone.wav", fade_in = [1, 9] }}] }}
"""


def wait_for(condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + 60
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(0.1)


class Rig:
    def __init__(self, program: Path, folder: Path, stack: contextlib.ExitStack) -> None:
        self.program, self.folder, self.stack = program, folder, stack
        self.versions = 0
        folder.mkdir()
        name = f"soak-{os.getpid()}-{folder.name}"
        homes = dict.fromkeys(["HOME", "XDG_RUNTIME_DIR", "XDG_STATE_HOME", "XDG_CONFIG_HOME"], str(folder))
        jack = {"JACK_DEFAULT_SERVER": name, "JACK_NO_START_SERVER": "1", "JACK_NO_AUDIO_RESERVATION": "1"}
        self.environment = os.environ | homes | jack

        with wave.open(str(folder / "tone.wav"), "wb") as tone:
            tone.setparams((1, 2, RATE, 0, "NONE", ""))
            samples = np.sin(2 * np.pi * TONE_HZ / RATE * np.arange(5 * RATE))
            tone.writeframes(np.round(16_384 * samples).astype("<i2").tobytes())
        self.save_scene()

        # It does not wait for a late client, just as a sound card does not.
        self.start("jackd", "-n", name, "-R", "-d", "dummy", "-r", RATE, "-p", 512, "-C", 0, "-P", 4)
        self.ask("jack_wait", "--wait", "--timeout", 60)
        self.daemon = self.start(
            program, "serve", folder / "scene.toml", "--device", "JACK Audio", "--port", 0
        )
        wait_for(lambda: "the web port is" in self.log(), "the daemon")
        self.port, self.web_port = map(int, re.findall(r"127\.0\.0\.1:(\d+)", self.log())[:2])
        wait_for(lambda: ":out_0" in self.ask("jack_lsp"), "the daemon's ports in JACK")

    def start(self, *command: object) -> "subprocess.Popen[bytes]":
        with (self.folder / f"{Path(str(command[0])).name}.log").open("w") as log:
            process = subprocess.Popen(list(map(str, command)), env=self.environment, stdout=log, stderr=log)
        self.stack.enter_context(process)
        self.stack.callback(process.terminate)
        return process

    def ask(self, *command: object) -> str:
        words = list(map(str, command))
        return subprocess.run(words, env=self.environment, capture_output=True, text=True, check=True).stdout

    def log(self) -> str:
        return (self.folder / f"{self.program.name}.log").read_text()

    def status(self) -> Any:
        return json.loads(self.ask(self.program, "ctl", "--port", self.port, "status", "--json"))

    def save_scene(self) -> None:
        self.versions += 1
        (self.folder / "scene.toml").write_text(SCENE.format(version=self.versions))

    def processes(self) -> list[Path]:
        """The daemon's folder in /proc, and its children's."""
        own = Path(f"/proc/{self.daemon.pid}")
        parents = {}
        for process in Path("/proc").glob("[0-9]*"):
            with contextlib.suppress(OSError):
                parents[process] = int((process / "stat").read_text().rpartition(")")[2].split()[1])
        return [own, *(process for process, parent in parents.items() if parent == self.daemon.pid)]

    def megabytes(self) -> float:
        """What is resident, without the libraries and JACK's shared memory, which would hide a small leak."""
        sizes = [(process / "statm").read_text().split() for process in self.processes()]
        pages = sum(int(resident) - int(shared) for _, resident, shared, *_ in sizes)
        return pages * os.sysconf("SC_PAGE_SIZE") / 1e6

    def descriptors(self) -> Counter[str]:
        """What is open, and how many times."""
        targets: Counter[str] = Counter()
        for process in self.processes():
            for link in (process / "fd").iterdir():
                with contextlib.suppress(FileNotFoundError):
                    targets[str(link.readlink())] += 1
        return targets

    def capture(self, seconds: int) -> "subprocess.Popen[bytes]":
        port = next(port for port in self.ask("jack_lsp").splitlines() if port.endswith(":out_0"))
        file = self.folder / "capture.wav"
        return self.start("jack_rec", "-f", file, "-d", seconds, "-b", 16, "-B", 4_000_000, port)

    def breaks(self) -> list[int]:
        """The seconds of the capture in which the tone jumps, or is not at its level."""
        found = []
        with wave.open(str(self.folder / "capture.wav")) as capture:
            samples = np.zeros(0)
            for second in range(capture.getnframes() // RATE):
                new = np.frombuffer(capture.readframes(RATE), "<i2") / 32_768
                samples = np.concatenate([samples[-2:], new])
                # Each sample of a sine follows from the two before it.
                foretold = 2 * np.cos(2 * np.pi * TONE_HZ / RATE) * samples[1:-1] - samples[:-2]
                # The tone peaks at a half, and four speakers share its power.
                level_db = 10 * np.log10(np.mean(new**2) / (0.25**2 / 2) + 1e-30)
                if np.max(np.abs(samples[2:] - foretold)) > 0.001 or abs(level_db) > 0.05:
                    found.append(second)
        return found
