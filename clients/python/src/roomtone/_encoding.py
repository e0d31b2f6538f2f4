"""Python's values as C's. It refuses only what C could not tell was wrong: the library checks the rest."""

import ctypes
from array import array
from collections.abc import Iterable, Sequence
from typing import Any

from . import _abi
from .errors import InvalidValueError
from .values import ZERO, Box, Prism, Sound, Sphere, Vector, Zone


def text(value: str | None) -> bytes | None:
    if value is None:
        return None
    if not isinstance(value, str):
        raise TypeError(f"a name is a str, not {type(value).__name__}")
    if "\0" in value:
        raise InvalidValueError(f"{value!r} holds a NUL")
    # The library then refuses half a character, and names the field.
    return value.encode(errors="surrogatepass")


def unsigned(name: str, value: int) -> int:
    """ctypes would wrap it round."""
    if not 0 <= value < 2**32:
        raise InvalidValueError(f"{name} is {value}, which is out of range")
    return value


def vector(value: Vector) -> _abi.Vec3:
    if len(value) != 3:
        raise InvalidValueError(f"a vector has 3 numbers, not {len(value)}")
    return _abi.Vec3(*value)


def optional_vector(value: Vector | None) -> _abi.Vec3 | None:
    return None if value is None else vector(value)


def coordinates(name: str, points: Iterable[Vector], code: str, width: int = 3) -> "array[Any]":
    """The points' numbers in one row. A NumPy array is copied with no loop."""
    if (shape := getattr(points, "shape", ())) and shape[1:] == (width,) and hasattr(points, "astype"):
        return array(code, points.astype(code).tobytes())
    numbers: list[float] = []
    for point in points:
        if len(point) != width:
            raise InvalidValueError(f"{name}[{len(numbers) // width}] has {len(point)} numbers, not {width}")
        numbers.extend(point)
    return array(code, numbers)


def shared(kind: Any, numbers: "array[Any]") -> Any:
    return (kind * len(numbers)).from_buffer(numbers)


def _row(code: str, values: Any) -> "array[Any]":
    """A NumPy array is copied with no loop, unless a whole number would change and must be refused."""
    if getattr(values, "ndim", 0) == 1 and hasattr(values, "astype"):
        kind = values.dtype.kind
        if kind in "fiu" if code == "f" else kind in "iu" and (values.astype(code) == values).all():
            return array(code, values.astype(code).tobytes())
    return array(code, values)


def _one_each(name: str, kind: Any, values: Sequence[float] | None, count: int) -> Any:
    if values is None:
        return None
    if len(values) != count:
        raise InvalidValueError(f"{name} has {len(values)} entries for {count} offsets")
    return shared(kind, _row(kind._type_, values))


def population(
    kind: str,
    state: str | None,
    offsets: Iterable[Vector],
    counts: Sequence[float] | None,
    ids: Sequence[int] | None,
    origin: Vector | None,
) -> _abi.Population:
    numbers = coordinates("offsets", offsets, "f")
    count = len(numbers) // 3
    return _abi.Population(
        kind=text(kind),
        state=text(state),
        offsets=shared(ctypes.c_float, numbers),
        counts=_one_each("counts", ctypes.c_float, counts, count),
        ids=_one_each("ids", ctypes.c_uint32, ids, count),
        count=count,
        has_origin=origin is not None,
        origin=vector(ZERO if origin is None else origin),
    )


def sound(value: Sound) -> _abi.Sound:
    if not isinstance(value, Sound):
        raise TypeError(f"a sound is a Sound, not {type(value).__name__}")
    return _abi.Sound(
        file=text(value.file),
        entity_class=text(value.entity_class),
        channel=text(value.channel),
        group=text(value.group),
        sound_level=value.sound_level or 0,
        has_sound_level=value.sound_level is not None,
    )


def zone(value: Zone) -> _abi.Zone:
    if not isinstance(value, Zone):
        raise TypeError(f"a zone is a Zone, not {type(value).__name__}")
    settings = [_abi.NamedValue(text(key), number) for key, number in value.settings.items()]
    positions = [vector(ZERO if position is None else position) for position in value.positions]
    out = _abi.Zone(
        id=text(value.id),
        like=text(value.like),
        reverb=text(value.reverb),
        mixer=text(value.mixer),
        soundscape=text(value.soundscape),
        settings=(_abi.NamedValue * len(settings))(*settings),
        setting_count=len(settings),
        positions=(_abi.Vec3 * len(positions))(*positions),
        position_count=len(positions),
        unset_positions=sum(1 << i for i, position in enumerate(value.positions) if position is None),
    )
    match value.shape:
        case None:
            out.shape = _abi.SHAPE_INHERITED
        case Sphere(center, radius):
            out.shape, out.center, out.radius = _abi.SHAPE_SPHERE, vector(center), radius
        case Box(center, size, rotation):
            out.shape, out.center = _abi.SHAPE_BOX, vector(center)
            out.size, out.rotation = vector(size), rotation
        case Prism(points, bottom, top):
            numbers = coordinates("points", points, "d", width=2)
            out.shape = _abi.SHAPE_PRISM
            out.points, out.point_count = shared(ctypes.c_double, numbers), len(numbers) // 2
            out.bottom, out.has_bottom = bottom or 0, bottom is not None
            out.top, out.has_top = top or 0, top is not None
        case other:
            raise TypeError(f"a shape is a Sphere, a Box or a Prism, not {type(other).__name__}")
    return out
