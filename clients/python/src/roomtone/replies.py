"""What the daemon tells a Client. Each is a copy, which outlasts the client."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from . import _abi
from ._library import error_of
from .errors import RoomtoneError


class Reflection(NamedTuple):
    direction: tuple[float, float, float]
    delay: float
    gain: float


@dataclass(frozen=True)
class Acoustics:
    decay: float
    decay_low: float
    decay_high: float
    level: float
    pre_delay: float
    i3dl2: dict[str, float]
    """In millibels and seconds, by the names in roomtone.h: room, decay_time..."""
    efx: dict[str, float]
    """The properties of OpenAL's EAX reverb."""
    reflections: list[Reflection]
    reverbs: dict[str, float]
    """The scene's reverbs in it, and their shares of the power."""


@dataclass(frozen=True)
class Mix:
    scene: str
    zone: str
    mixer: str
    soundscape: str
    groups: dict[str, float]
    layers: dict[str, float]


@dataclass(frozen=True)
class SoundMix:
    gain: float
    level: float
    dsp: float
    lowpass_hz: float
    group: str
    groups: list[str]


@dataclass(frozen=True)
class Answer:
    id: int
    error: RoomtoneError | None
    """A RefusedError or an UnansweredError."""
    sound_mix: SoundMix
    """For ask_group_of."""
    acoustics: Acoustics
    """For ask_acoustics_of."""


class Notice(NamedTuple):
    """A warning, for the game's log."""

    message: str
    name: str
    """The name that the scene does not know, or "" for any other trouble."""


class Link(NamedTuple):
    connected: bool
    connections: int
    snapshots_sent: int
    plays_sent: int
    plays_dropped: int


def _text(value: bytes | None) -> str:
    return (value or b"").decode(errors="replace")


def _table(entries: Any, count: int) -> dict[str, float]:
    return {_text(entry.name): entry.value for entry in entries[:count]}


def _fields(struct: Any) -> dict[str, Any]:
    return {name: getattr(struct, name) for name, _ in struct._fields_}


def read_acoustics(c: _abi.Acoustics) -> Acoustics:
    reflections = [
        Reflection((each.direction.x, each.direction.y, each.direction.z), each.delay, each.gain)
        for each in c.reflections[: c.reflection_count]
    ]
    return Acoustics(
        decay=c.decay,
        decay_low=c.decay_low,
        decay_high=c.decay_high,
        level=c.level,
        pre_delay=c.pre_delay,
        i3dl2=_fields(c.i3dl2),
        efx=_fields(c.efx),
        reflections=reflections,
        reverbs=_table(c.reverbs, c.reverb_count),
    )


def read_mix(c: _abi.Mix) -> Mix:
    groups, layers = _table(c.groups, c.group_count), _table(c.layers, c.layer_count)
    return Mix(_text(c.scene), _text(c.zone), _text(c.mixer), _text(c.soundscape), groups, layers)


def read_answer(c: _abi.Answer) -> Answer:
    found = c.sound_mix
    groups = [_text(group) for group in found.groups[: found.group_count]]
    mix = SoundMix(found.gain, found.level, found.dsp, found.lowpass_hz, _text(found.group), groups)
    error = None if c.result == _abi.OK else error_of(c.result, c.error)
    return Answer(c.id, error, mix, read_acoustics(c.acoustics))


def read_notice(c: _abi.Warning) -> Notice:
    return Notice(_text(c.message), _text(c.name))


def read_link(c: _abi.Link) -> Link:
    return Link(**_fields(c) | {"connected": bool(c.connected)})
