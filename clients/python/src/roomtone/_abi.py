"""roomtone.h, declaration for declaration. A test holds the two together."""

from ctypes import POINTER, Structure, c_char_p, c_double, c_float, c_int32, c_uint32, c_uint64, c_void_p
from typing import Any

OK = 0
ERROR_NULL = -1
ERROR_VALUE = -2
ERROR_LIMIT = -3
ERROR_SYSTEM = -4
ERROR_REFUSED = -5
ERROR_UNANSWERED = -6
VARIABLES = 1
LAYERS = 2
LEVELS = 4
VOLUMES = 8
POPULATIONS = 16
HEIGHT = 32
SHAPE_INHERITED = 0
SHAPE_SPHERE = 1
SHAPE_BOX = 2
SHAPE_PRISM = 3
SUBSCRIBE_ACOUSTICS = 1
SUBSCRIBE_MIX = 2
SUBSCRIBE_WARNINGS = 4


class Options(Structure):
    _fields_ = (
        ("struct_size", c_uint32),
        ("port", c_uint32),
        ("host", c_char_p),
        ("name", c_char_p),
        ("token", c_char_p),
        ("daemon_scene", c_char_p),
        ("daemon_program", c_char_p),
        ("daemon_arguments", POINTER(c_char_p)),
        ("script_path", c_char_p),
        ("daemon_argument_count", c_uint32),
        ("ray_budget", c_uint32),
        ("max_members", c_uint32),
        ("max_objects", c_uint32),
        ("max_rays", c_uint32),
        ("max_zones", c_uint32),
    )


class Vec3(Structure):
    _fields_ = (("x", c_double), ("y", c_double), ("z", c_double))


class Pose(Structure):
    _fields_ = (("position", Vec3), ("forward", Vec3), ("up", Vec3), ("velocity", Vec3))


class Population(Structure):
    _fields_ = (
        ("kind", c_char_p),
        ("state", c_char_p),
        ("offsets", POINTER(c_float)),
        ("counts", POINTER(c_float)),
        ("ids", POINTER(c_uint32)),
        ("count", c_uint32),
        ("has_origin", c_int32),
        ("origin", Vec3),
    )


class Object(Structure):
    _fields_ = (
        ("id", c_char_p),
        ("loop", c_char_p),
        ("position", Vec3),
        ("velocity", Vec3),
        ("gain_db", c_double),
        ("pitch", c_double),
        ("at_emitter", c_int32),
        ("reserved", c_int32),
    )


class Ray(Structure):
    _fields_ = (("material", c_char_p), ("offset", Vec3), ("normal", Vec3))


class Sound(Structure):
    _fields_ = (
        ("file", c_char_p),
        ("entity_class", c_char_p),
        ("channel", c_char_p),
        ("group", c_char_p),
        ("sound_level", c_double),
        ("has_sound_level", c_int32),
        ("reserved", c_int32),
    )


class OneShot(Structure):
    _fields_ = (
        ("event", c_char_p),
        ("object", c_char_p),
        ("rays", POINTER(Ray)),
        ("ray_count", c_uint32),
        ("has_position", c_int32),
        ("position", Vec3),
        ("gain_db", c_double),
        ("pitch", c_double),
        ("falloff_near", c_double),
        ("falloff_far", c_double),
        ("send", c_double),
        ("has_send", c_int32),
        ("ignore_zones", c_int32),
        ("sound", Sound),
    )


class NamedValue(Structure):
    _fields_ = (("name", c_char_p), ("value", c_double))


class Zone(Structure):
    _fields_ = (
        ("id", c_char_p),
        ("like", c_char_p),
        ("reverb", c_char_p),
        ("mixer", c_char_p),
        ("soundscape", c_char_p),
        ("settings", POINTER(NamedValue)),
        ("points", POINTER(c_double)),
        ("positions", POINTER(Vec3)),
        ("setting_count", c_uint32),
        ("point_count", c_uint32),
        ("position_count", c_uint32),
        ("unset_positions", c_uint32),
        ("shape", c_int32),
        ("reserved", c_int32),
        ("center", Vec3),
        ("radius", c_double),
        ("size", Vec3),
        ("rotation", c_double),
        ("bottom", c_double),
        ("top", c_double),
        ("has_bottom", c_int32),
        ("has_top", c_int32),
    )


class Reflection(Structure):
    _fields_ = (("direction", Vec3), ("delay", c_double), ("gain", c_double))


class I3dl2(Structure):
    _fields_ = (
        ("room", c_double),
        ("room_hf", c_double),
        ("decay_time", c_double),
        ("decay_hf_ratio", c_double),
        ("reflections", c_double),
        ("reflections_delay", c_double),
        ("reverb", c_double),
        ("reverb_delay", c_double),
        ("diffusion", c_double),
        ("density", c_double),
        ("hf_reference", c_double),
    )


class Efx(Structure):
    _fields_ = (
        ("density", c_double),
        ("diffusion", c_double),
        ("gain", c_double),
        ("gain_hf", c_double),
        ("decay_time", c_double),
        ("decay_hf_ratio", c_double),
        ("decay_lf_ratio", c_double),
        ("reflections_gain", c_double),
        ("reflections_delay", c_double),
        ("late_reverb_gain", c_double),
        ("late_reverb_delay", c_double),
        ("hf_reference", c_double),
        ("lf_reference", c_double),
    )


class Acoustics(Structure):
    _fields_ = (
        ("decay", c_double),
        ("decay_low", c_double),
        ("decay_high", c_double),
        ("level", c_double),
        ("pre_delay", c_double),
        ("i3dl2", I3dl2),
        ("efx", Efx),
        ("reflections", POINTER(Reflection)),
        ("reverbs", POINTER(NamedValue)),
        ("reflection_count", c_uint32),
        ("reverb_count", c_uint32),
    )


class Mix(Structure):
    _fields_ = (
        ("scene", c_char_p),
        ("zone", c_char_p),
        ("mixer", c_char_p),
        ("soundscape", c_char_p),
        ("groups", POINTER(NamedValue)),
        ("layers", POINTER(NamedValue)),
        ("group_count", c_uint32),
        ("layer_count", c_uint32),
    )


class Warning(Structure):
    _fields_ = (("message", c_char_p), ("name", c_char_p))


class SoundMix(Structure):
    _fields_ = (
        ("gain", c_double),
        ("level", c_double),
        ("dsp", c_double),
        ("lowpass_hz", c_double),
        ("group", c_char_p),
        ("groups", POINTER(c_char_p)),
        ("group_count", c_uint32),
        ("reserved", c_uint32),
    )


class Answer(Structure):
    _fields_ = (
        ("id", c_int32),
        ("result", c_int32),
        ("error", c_char_p),
        ("sound_mix", SoundMix),
        ("acoustics", Acoustics),
    )


class Link(Structure):
    _fields_ = (
        ("connected", c_int32),
        ("connections", c_uint32),
        ("snapshots_sent", c_uint64),
        ("plays_sent", c_uint64),
        ("plays_dropped", c_uint64),
    )


# Each function's result, and then its parameters.
FUNCTIONS: dict[str, tuple[Any, ...]] = {
    "roomtone_error": (c_char_p, c_void_p),
    "roomtone_version": (c_char_p,),
    "roomtone_create": (c_int32, POINTER(Options), POINTER(c_void_p)),
    "roomtone_destroy": (None, c_void_p),
    "roomtone_commit": (c_int32, c_void_p),
    "roomtone_set_time": (c_int32, c_void_p, c_double),
    "roomtone_set_listener": (c_int32, c_void_p, POINTER(Pose)),
    "roomtone_set_character": (c_int32, c_void_p, POINTER(Pose)),
    "roomtone_teleport": (c_int32, c_void_p),
    "roomtone_set_height": (c_int32, c_void_p, c_double),
    "roomtone_set_underwater": (c_int32, c_void_p, c_double),
    "roomtone_set_cover": (c_int32, c_void_p, c_double),
    "roomtone_set_paused": (c_int32, c_void_p, c_int32),
    "roomtone_set_scene": (c_int32, c_void_p, c_char_p, c_double),
    "roomtone_set_mixer": (c_int32, c_void_p, c_char_p),
    "roomtone_set_soundscape": (c_int32, c_void_p, c_char_p),
    "roomtone_set_soundscape_position": (c_int32, c_void_p, c_uint32, POINTER(Vec3)),
    "roomtone_set_variable": (c_int32, c_void_p, c_char_p, c_double),
    "roomtone_set_layer": (c_int32, c_void_p, c_char_p, c_double),
    "roomtone_set_level": (c_int32, c_void_p, c_char_p, c_double),
    "roomtone_set_volume": (c_int32, c_void_p, c_char_p, c_double),
    "roomtone_forget": (c_int32, c_void_p, c_uint32, c_char_p),
    "roomtone_set_population": (c_int32, c_void_p, POINTER(Population)),
    "roomtone_set_objects": (c_int32, c_void_p, POINTER(Object), c_uint32),
    "roomtone_next_rays": (c_int32, c_void_p, POINTER(Vec3), c_uint32),
    "roomtone_add_rays": (c_int32, c_void_p, POINTER(Vec3), POINTER(Ray), c_uint32),
    "roomtone_add_object_rays": (c_int32, c_void_p, c_char_p, POINTER(Ray), c_uint32),
    "roomtone_play": (c_int32, c_void_p, POINTER(OneShot)),
    "roomtone_put_zone": (c_int32, c_void_p, POINTER(Zone)),
    "roomtone_remove_zone": (c_int32, c_void_p, c_char_p),
    "roomtone_clear_zones": (c_int32, c_void_p),
    "roomtone_get_acoustics": (c_int32, c_void_p, POINTER(Acoustics)),
    "roomtone_get_mix": (c_int32, c_void_p, POINTER(Mix)),
    "roomtone_next_warning": (c_int32, c_void_p, POINTER(Warning)),
    "roomtone_subscribe": (c_int32, c_void_p, c_uint32),
    "roomtone_ask_group_of": (c_int32, c_void_p, POINTER(Sound)),
    "roomtone_ask_acoustics_of": (c_int32, c_void_p, c_char_p, POINTER(Vec3), POINTER(Ray), c_uint32),
    "roomtone_next_answer": (c_int32, c_void_p, POINTER(Answer)),
    "roomtone_get_link": (c_int32, c_void_p, POINTER(Link)),
}
