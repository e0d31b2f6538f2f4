"""A game's side of the daemon. Each method is the function of roomtone.h with its name."""

import ctypes
import os
from collections.abc import Iterable, Sequence

from . import _abi, _encoding, replies
from ._encoding import optional_vector, text, unsigned, vector
from ._handle import Handle
from ._library import library as c
from .lists import Names, ObjectList, pack_objects, pack_rays
from .values import ZERO, Object, Ray, Sound, State, Topic, Vector, Zone

_Path = str | os.PathLike[str]
_MOST_NAMES = 65_536


def _path(value: _Path | None) -> bytes | None:
    return None if value is None else text(os.fspath(value))


def _pose(*vectors: Vector) -> _abi.Pose:
    return _abi.Pose(*map(vector, vectors))


class Client:
    """In each frame, set what has changed, add some rays, and commit. No call waits for the daemon.

    The options are those of roomtone_options, where zero is the default.
    """

    def __init__(
        self,
        name: str | None = None,
        *,
        host: str | None = None,
        port: int = 0,
        token: str | None = None,
        daemon_scene: _Path | None = None,
        daemon_program: _Path | None = None,
        daemon_arguments: Sequence[_Path] = (),
        script_path: _Path | None = None,
        ray_budget: int = 0,
        max_members: int = 0,
        max_objects: int = 0,
        max_rays: int = 0,
        max_zones: int = 0,
    ) -> None:
        if isinstance(daemon_arguments, str):
            raise TypeError("daemon_arguments is a list of arguments, not a str")
        arguments = [_path(argument) for argument in daemon_arguments]
        options = _abi.Options(
            struct_size=ctypes.sizeof(_abi.Options),
            port=unsigned("port", port),
            host=text(host),
            name=text(name),
            token=text(token),
            daemon_scene=_path(daemon_scene),
            daemon_program=_path(daemon_program),
            daemon_arguments=(ctypes.c_char_p * len(arguments))(*arguments),
            daemon_argument_count=len(arguments),
            script_path=_path(script_path),
            ray_budget=unsigned("ray_budget", ray_budget),
            max_members=unsigned("max_members", max_members),
            max_objects=unsigned("max_objects", max_objects),
            max_rays=unsigned("max_rays", max_rays),
            max_zones=unsigned("max_zones", max_zones),
        )
        self._handle = Handle(options)
        self._call = self._handle.call
        self._known_names = Names()

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Gives what was committed up to 0.1 s to leave. A second close is harmless."""
        self._handle.close()

    def _names(self) -> Names:
        if len(self._known_names) > _MOST_NAMES:
            self._known_names = Names()
        return self._known_names

    def commit(self) -> None:
        """Ends a frame. Nothing leaves until then."""
        self._call(c.roomtone_commit)

    def set_time(self, seconds: float) -> None:
        """The game's own time, for a script."""
        self._call(c.roomtone_set_time, seconds)

    def set_listener(
        self, position: Vector, forward: Vector = ZERO, up: Vector = ZERO, velocity: Vector = ZERO
    ) -> None:
        """The camera. A zero direction is that of the scene's axes."""
        self._call(c.roomtone_set_listener, _pose(position, forward, up, velocity))

    def set_character(
        self, position: Vector | None, forward: Vector = ZERO, up: Vector = ZERO, velocity: Vector = ZERO
    ) -> None:
        """All but panning follows the character, so cast rays from there. None is first person."""
        pose = None if position is None else _pose(position, forward, up, velocity)
        self._call(c.roomtone_set_character, pose)

    def teleport(self) -> None:
        self._call(c.roomtone_teleport)

    def set_height(self, height: float) -> None:
        self._call(c.roomtone_set_height, height)

    def set_underwater(self, amount: float) -> None:
        self._call(c.roomtone_set_underwater, amount)

    def set_cover(self, thickness: float) -> None:
        self._call(c.roomtone_set_cover, thickness)

    def set_paused(self, paused: bool) -> None:
        self._call(c.roomtone_set_paused, bool(paused))

    def set_scene(self, name: str | None, fade: float = 2.0) -> None:
        """Crossfades to one of the daemon's named scenes. None is its first."""
        self._call(c.roomtone_set_scene, text(name), fade)

    def set_mixer(self, name: str | None) -> None:
        self._call(c.roomtone_set_mixer, text(name))

    def set_soundscape(self, name: str | None) -> None:
        self._call(c.roomtone_set_soundscape, text(name))

    def set_soundscape_position(self, index: int, position: Vector | None) -> None:
        self._call(c.roomtone_set_soundscape_position, unsigned("index", index), optional_vector(position))

    def set_variable(self, name: str, value: float) -> None:
        self._call(c.roomtone_set_variable, text(name), value)

    def set_layer(self, name: str, amount: float) -> None:
        self._call(c.roomtone_set_layer, text(name), amount)

    def set_level(self, group: str, gain: float) -> None:
        """The linear gain of the game's own loudest sound in a mix group."""
        self._call(c.roomtone_set_level, text(group), gain)

    def set_volume(self, name: str, gain: float) -> None:
        """The player's setting of a slider or a mix group."""
        self._call(c.roomtone_set_volume, text(name), gain)

    def forget(self, what: State, name: str | None = None) -> None:
        """Puts one name back to its default, or all of them."""
        self._call(c.roomtone_forget, unsigned("what", what), text(name))

    def set_population(
        self,
        kind: str,
        state: str | None,
        offsets: Iterable[Vector],
        *,
        counts: Sequence[float] | None = None,
        ids: Sequence[int] | None = None,
        origin: Vector | None = None,
    ) -> None:
        """Replaces the members of that kind and state. Offsets are from the origin, or else the listener."""
        self._call(c.roomtone_set_population, _encoding.population(kind, state, offsets, counts, ids, origin))

    def set_objects(self, objects: Iterable[Object] | ObjectList) -> None:
        """Replaces the whole list."""
        packed = objects._array if isinstance(objects, ObjectList) else pack_objects(objects, self._names())
        self._call(c.roomtone_set_objects, packed, len(packed))

    def next_rays(self, most: int = 16_384) -> list[tuple[float, float, float]]:
        """Unit directions to cast in: what is left of this frame's budget, or `most`."""
        directions: list[tuple[float, float, float]] = []
        batch = (_abi.Vec3 * 128)()
        numbers = memoryview(batch).cast("B").cast("d")
        unsigned("most", most)
        while count := self._call(c.roomtone_next_rays, batch, min(len(batch), most - len(directions))):
            x, y, z = (numbers[axis : 3 * count : 3] for axis in range(3))
            directions += zip(x, y, z, strict=True)
        return directions

    def add_rays(self, rays: Iterable[Ray], origin: Vector | None = None) -> None:
        """With no origin, they began where the listener is at the next commit."""
        packed = pack_rays(rays, self._names())
        self._call(c.roomtone_add_rays, optional_vector(origin), packed, len(packed))

    def add_object_rays(self, object_id: str, rays: Iterable[Ray]) -> None:
        packed = pack_rays(rays, self._names())
        self._call(c.roomtone_add_object_rays, text(object_id), packed, len(packed))

    def play(
        self,
        event: str | None = None,
        position: Vector | None = None,
        *,
        sound: Sound | None = None,
        follow: str | None = None,
        gain_db: float = 0.0,
        pitch: float = 1.0,
        falloff: tuple[float, float] = (0.0, 0.0),
        send: float | None = None,
        ignore_zones: bool = False,
        rays: Iterable[Ray] = (),
    ) -> None:
        """Plays one of the scene's events, or the file of `sound`, once. `follow` is an object's id."""
        packed = pack_rays(rays, self._names())
        near, far = falloff
        shot = _abi.OneShot(
            event=text(event),
            object=text(follow),
            rays=packed,
            ray_count=len(packed),
            has_position=position is not None,
            position=vector(ZERO if position is None else position),
            gain_db=gain_db,
            pitch=pitch,
            falloff_near=near,
            falloff_far=far,
            send=send or 0,
            has_send=send is not None,
            ignore_zones=bool(ignore_zones),
            sound=_encoding.sound(Sound() if sound is None else sound),
        )
        self._call(c.roomtone_play, shot)

    def put_zone(self, zone: Zone) -> None:
        self._call(c.roomtone_put_zone, _encoding.zone(zone))

    def remove_zone(self, zone_id: str) -> None:
        self._call(c.roomtone_remove_zone, text(zone_id))

    def clear_zones(self) -> None:
        self._call(c.roomtone_clear_zones)

    def subscribe(self, topics: Topic) -> None:
        """A new client has all."""
        self._call(c.roomtone_subscribe, unsigned("topics", topics))

    def acoustics(self) -> replies.Acoustics | None:
        """The listener's latest, or None with no daemon."""
        return self._handle.read(c.roomtone_get_acoustics, replies.read_acoustics)

    def mix(self) -> replies.Mix | None:
        """The latest, or None with no daemon."""
        return self._handle.read(c.roomtone_get_mix, replies.read_mix)

    def warnings(self) -> list[replies.Notice]:
        """Those that are unread."""
        return list(iter(lambda: self._handle.read(c.roomtone_next_warning, replies.read_notice), None))

    def ask_group_of(self, sound: Sound) -> int:
        """Returns the id of the one answer that will come, after a commit."""
        return self._call(c.roomtone_ask_group_of, _encoding.sound(sound))

    def ask_acoustics_of(
        self, object_id: str | None = None, position: Vector | None = None, rays: Iterable[Ray] = ()
    ) -> int:
        """Returns the id of the one answer that will come, after a commit."""
        packed = pack_rays(rays, self._names())
        where = optional_vector(position)
        return self._call(c.roomtone_ask_acoustics_of, text(object_id), where, packed, len(packed))

    def answers(self) -> list[replies.Answer]:
        """Those that are unread."""
        return list(iter(lambda: self._handle.read(c.roomtone_next_answer, replies.read_answer), None))

    def link(self) -> replies.Link:
        result = _abi.Link()
        self._call(c.roomtone_get_link, result)
        return replies.read_link(result)
