"""What a game describes to a Client. roomtone.h gives each field's range."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntFlag
from typing import NamedTuple

from . import _abi

Vector = Sequence[float]
"""x, y and z, in the game's own units and axes."""

ZERO: Vector = (0.0, 0.0, 0.0)


class Ray(NamedTuple):
    offset: Vector
    """From where it began to the hit, or to its end."""
    material: str | None
    """What it hit, or "" if that is not known. None: it hit nothing."""
    normal: Vector = ZERO


class Object(NamedTuple):
    """Something that sounds can follow, or that the game casts rays from."""

    id: str
    position: Vector | None
    """None: where the scene puts the emitter with this id."""
    velocity: Vector = ZERO
    loop: str | None = None
    gain_db: float = 0.0
    pitch: float = 1.0


@dataclass(frozen=True)
class Sound:
    """All that the rules of mix groups ask about a sound."""

    file: str | None = None
    entity_class: str | None = None
    channel: str | None = None
    group: str | None = None
    sound_level: float | None = None


@dataclass(frozen=True)
class Sphere:
    center: Vector
    radius: float


@dataclass(frozen=True)
class Box:
    center: Vector
    size: Vector
    rotation: float = 0.0
    """Degrees about the up axis."""


@dataclass(frozen=True)
class Prism:
    points: Sequence[Sequence[float]]
    """The two coordinates of each that are not up."""
    bottom: float | None = None
    top: float | None = None


@dataclass(frozen=True)
class Zone:
    id: str
    shape: Sphere | Box | Prism | None = None
    """None: that of the scene's zone that it starts from."""
    like: str | None = None
    reverb: str | None = None
    mixer: str | None = None
    soundscape: str | None = None
    settings: Mapping[str, float] = field(default_factory=dict)
    positions: Sequence[Vector | None] = ()
    """The soundscape's, from position 0."""


class State(IntFlag):
    """What Client.forget can put back to its default."""

    VARIABLES = _abi.VARIABLES
    LAYERS = _abi.LAYERS
    LEVELS = _abi.LEVELS
    VOLUMES = _abi.VOLUMES
    POPULATIONS = _abi.POPULATIONS
    HEIGHT = _abi.HEIGHT


class Topic(IntFlag):
    """What the daemon can keep a client told of."""

    ACOUSTICS = _abi.SUBSCRIBE_ACOUSTICS
    MIX = _abi.SUBSCRIBE_MIX
    WARNINGS = _abi.SUBSCRIBE_WARNINGS
