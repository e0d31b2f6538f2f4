"""What the soak sends to its own daemon on loopback. Each generator does one step, and yields a pause."""

import contextlib
import random
import socket
import struct
import subprocess
from collections import Counter
from collections.abc import Generator
from dataclasses import dataclass, field
from pathlib import Path

LOOPBACK = "127.0.0.1"
PROTO = Path(__file__).resolve().parents[2] / "proto"
UPGRADE = (
    b"GET /socket HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)
STATUS = b'{"status": {}}'

Steps = Generator[float, None, None]


def encode(text: str) -> bytes:
    """The bytes of a ClientMessage, from protobuf's text form."""
    command = ["protoc", f"-I{PROTO}", "--encode=roomtone.v1.ClientMessage", "roomtone/v1/roomtone.proto"]
    return subprocess.run(command, input=text.encode(), stdout=subprocess.PIPE, check=True).stdout


def framed(text: str) -> bytes:
    message = encode(text)
    assert len(message) < 128, "a longer one needs two bytes for its length"
    return bytes([len(message)]) + message


@dataclass
class Traffic:
    port: int
    web_port: int
    sent: Counter[str] = field(default_factory=Counter)
    dice: random.Random = field(default_factory=lambda: random.Random(7460))

    def game(self) -> Steps:
        snapshot = encode("client_id: 1 snapshot {}")
        with socket.socket(type=socket.SOCK_DGRAM) as link:
            while True:
                link.sendto(snapshot, (LOOPBACK, self.port))
                yield 1 / 60

    def flood(self) -> Steps:
        """2,000 datagrams a second, and every 20 s a burst that is over the limit."""
        crowd = [round(self.dice.uniform(-50, 50), 1) for _ in range(150)]
        valid = [
            encode(f"client_id: 1 snapshot {{ {fields} }}")
            for fields in (
                f'populations {{ kind: "pedestrian" offsets: {crowd} }}',
                f'rays {{ material: "stone" hits: {crowd[:48]} }}',
                'listener { position { x: 9e11 } } mixer: "unknown" variables { key: "x" value: 1 }',
            )
        ]
        broken = [encode("client_id: 1 snapshot { height: nan }"), encode("status {}"), b"", b"\xff" * 60_000]
        broken += [message[:-3] for message in valid] + [self.dice.randbytes(n) for n in range(40, 400, 40)]
        with socket.socket(type=socket.SOCK_DGRAM) as link:
            while True:
                for count in [20] * 999 + [500] * 40:
                    for _ in range(count):
                        link.sendto(self.dice.choice(valid), (LOOPBACK, self.port))
                        link.sendto(self.dice.choice(broken), (LOOPBACK, self.port))
                    self.sent["datagrams"] += 2 * count
                    yield 0.02 if count == 20 else 0

    def aborted_connections(self, count: int, seconds: float) -> Steps:
        """Each is reset, after all or part of what it had to say."""
        zone = framed('client_id: 1 zones { put { id: "hut" sphere { center { x: 500 } radius: 4 } } }')
        post = b"POST /message HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n" % len(STATUS)
        openings = [
            (self.port, zone + framed("subscribe { mix: true }") + framed("status {}")),
            (self.port, b"\xff\xff\xff\x01" + bytes(1000)),
            (self.web_port, post + STATUS),
            (self.web_port, UPGRADE),
        ]
        for _ in range(count):
            port, opening = self.dice.choice(openings)
            with socket.create_connection((LOOPBACK, port), timeout=10) as link:
                link.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
                link.sendall(opening[: self.dice.randrange(2 * len(opening))])
                yield self.dice.choice([0, 0.01])
            self.sent["aborted connections"] += 1
            yield seconds / count

    def slow_reader(self, port: int, opening: bytes, requests: bytes) -> Steps:
        """It asks for far more than it reads, until the daemon closes on it, and then begins again."""
        while True:
            with socket.create_connection((LOOPBACK, port), timeout=10) as link:
                link.sendall(opening)
                link.recv(1)
                link.setblocking(False)
                with contextlib.suppress(ConnectionError):
                    while True:
                        with contextlib.suppress(BlockingIOError):
                            link.send(requests)
                            link.recv(10)
                        yield 0.1
            self.sent["slow readers closed"] += 1

    def slow_readers(self) -> list[Steps]:
        # A final frame of text, masked with zeros.
        frame = bytes([0x81, 0x80 | len(STATUS), 0, 0, 0, 0]) + STATUS
        subscribe = framed("subscribe { acoustics: true mix: true }")
        return [
            self.slow_reader(self.port, subscribe, framed("status {}") * 60),
            self.slow_reader(self.web_port, UPGRADE, frame * 15),
        ]
