#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

namespace roomtone::client {

struct Field {
    std::string_view path;
    std::uint32_t number = 0;
    std::string_view type;
};

/// Every field that the library writes or reads. A test holds these to roomtone.proto.
inline constexpr auto schema = std::to_array<Field>({
    {"ClientMessage.client_id", 1, "uint64"},
    {"ClientMessage.sequence", 2, "uint64"},
    {"ClientMessage.id", 3, "uint32"},
    {"ClientMessage.at", 4, "double"},
    {"ClientMessage.client_name", 5, "string"},
    {"ClientMessage.scene", 6, "string"},
    {"ClientMessage.token", 7, "string"},
    {"ClientMessage.snapshot", 10, "Snapshot"},
    {"ClientMessage.play", 11, "Play"},
    {"ClientMessage.zones", 13, "Zones"},
    {"ClientMessage.group_of", 14, "Sound"},
    {"ClientMessage.acoustics_of", 15, "Object"},
    {"ClientMessage.subscribe", 16, "Subscribe"},
    {"ServerMessage.id", 1, "uint32"},
    {"ServerMessage.error", 11, "Error"},
    {"ServerMessage.sound_mix", 13, "SoundMix"},
    {"ServerMessage.acoustics", 14, "Acoustics"},
    {"ServerMessage.mix", 15, "Mix"},
    {"ServerMessage.warning", 16, "Warning"},
    {"Vec3.x", 1, "double"},
    {"Vec3.y", 2, "double"},
    {"Vec3.z", 3, "double"},
    {"Pose.position", 1, "Vec3"},
    {"Pose.forward", 2, "Vec3"},
    {"Pose.up", 3, "Vec3"},
    {"Pose.velocity", 4, "Vec3"},
    {"Snapshot.listener", 1, "Pose"},
    {"Snapshot.character", 2, "Pose"},
    {"Snapshot.height", 3, "double"},
    {"Snapshot.underwater", 4, "double"},
    {"Snapshot.cover", 5, "double"},
    {"Snapshot.paused", 6, "bool"},
    {"Snapshot.teleport", 7, "bool"},
    {"Snapshot.variables", 8, "map<string, double>"},
    {"Snapshot.populations", 9, "repeated Population"},
    {"Snapshot.rays", 10, "repeated Rays"},
    {"Snapshot.misses", 11, "repeated float"},
    {"Snapshot.origin", 12, "Vec3"},
    {"Snapshot.mixer", 13, "string"},
    {"Snapshot.soundscape", 14, "string"},
    {"Snapshot.layers", 15, "map<string, double>"},
    {"Snapshot.levels", 16, "map<string, double>"},
    {"Snapshot.volumes", 17, "map<string, double>"},
    {"Snapshot.soundscape_positions", 18, "map<uint32, Vec3>"},
    {"Snapshot.objects", 19, "repeated Object"},
    {"Snapshot.scene_fade", 20, "double"},
    {"Population.kind", 1, "string"},
    {"Population.state", 2, "string"},
    {"Population.offsets", 3, "repeated float"},
    {"Population.counts", 4, "repeated float"},
    {"Population.ids", 5, "repeated uint32"},
    {"Population.origin", 6, "Vec3"},
    {"Rays.material", 1, "string"},
    {"Rays.hits", 2, "repeated float"},
    {"Rays.normals", 3, "repeated float"},
    {"Rays.origin", 4, "Vec3"},
    {"Object.id", 1, "string"},
    {"Object.position", 2, "Vec3"},
    {"Object.rays", 3, "repeated Rays"},
    {"Object.misses", 4, "repeated float"},
    {"Object.velocity", 5, "Vec3"},
    {"Object.loop", 6, "string"},
    {"Object.gain_db", 7, "double"},
    {"Object.pitch", 8, "double"},
    {"Play.file", 1, "string"},
    {"Play.position", 2, "Vec3"},
    {"Play.gain_db", 3, "double"},
    {"Play.pitch", 4, "double"},
    {"Play.falloff", 5, "repeated double"},
    {"Play.send", 6, "double"},
    {"Play.class", 7, "string"},
    {"Play.channel", 8, "string"},
    {"Play.sound_level", 9, "double"},
    {"Play.group", 10, "string"},
    {"Play.ignore_zones", 11, "bool"},
    {"Play.rays", 12, "repeated Rays"},
    {"Play.misses", 13, "repeated float"},
    {"Play.event", 14, "string"},
    {"Play.object", 15, "string"},
    {"Sound.file", 1, "string"},
    {"Sound.class", 2, "string"},
    {"Sound.channel", 3, "string"},
    {"Sound.sound_level", 4, "double"},
    {"Sound.group", 5, "string"},
    {"SoundMix.groups", 1, "repeated string"},
    {"SoundMix.group", 2, "string"},
    {"SoundMix.gain", 3, "double"},
    {"SoundMix.level", 4, "double"},
    {"SoundMix.dsp", 5, "double"},
    {"SoundMix.lowpass_hz", 6, "double"},
    {"Zones.put", 1, "repeated Zone"},
    {"Zones.remove", 2, "repeated string"},
    {"Zone.id", 1, "string"},
    {"Zone.like", 2, "string"},
    {"Zone.sphere", 3, "Sphere"},
    {"Zone.box", 4, "Box"},
    {"Zone.prism", 5, "Prism"},
    {"Zone.settings", 6, "map<string, double>"},
    {"Zone.reverb", 7, "string"},
    {"Zone.mixer", 8, "string"},
    {"Zone.soundscape", 9, "string"},
    {"Zone.positions", 10, "map<uint32, Vec3>"},
    {"Sphere.center", 1, "Vec3"},
    {"Sphere.radius", 2, "double"},
    {"Box.center", 1, "Vec3"},
    {"Box.size", 2, "Vec3"},
    {"Box.rotation", 3, "double"},
    {"Prism.points", 1, "repeated double"},
    {"Prism.bottom", 2, "double"},
    {"Prism.top", 3, "double"},
    {"Subscribe.acoustics", 1, "bool"},
    {"Subscribe.mix", 2, "bool"},
    {"Subscribe.warnings", 3, "bool"},
    {"Mix.scene", 1, "string"},
    {"Mix.zone", 2, "string"},
    {"Mix.mixer", 3, "string"},
    {"Mix.soundscape", 4, "string"},
    {"Mix.groups", 5, "map<string, double>"},
    {"Mix.layers", 6, "map<string, double>"},
    {"Warning.message", 1, "string"},
    {"Warning.name", 2, "string"},
    {"Error.message", 1, "string"},
    {"Acoustics.decay", 1, "double"},
    {"Acoustics.decay_low", 2, "double"},
    {"Acoustics.decay_high", 3, "double"},
    {"Acoustics.level", 4, "double"},
    {"Acoustics.pre_delay", 5, "double"},
    {"Acoustics.reflections", 6, "repeated Reflection"},
    {"Acoustics.reverbs", 7, "map<string, double>"},
    {"Acoustics.i3dl2", 8, "I3dl2"},
    {"Acoustics.efx", 9, "Efx"},
    {"Reflection.direction", 1, "Vec3"},
    {"Reflection.delay", 2, "double"},
    {"Reflection.gain", 3, "double"},
    {"I3dl2.room", 1, "double"},
    {"I3dl2.room_hf", 2, "double"},
    {"I3dl2.decay_time", 3, "double"},
    {"I3dl2.decay_hf_ratio", 4, "double"},
    {"I3dl2.reflections", 5, "double"},
    {"I3dl2.reflections_delay", 6, "double"},
    {"I3dl2.reverb", 7, "double"},
    {"I3dl2.reverb_delay", 8, "double"},
    {"I3dl2.diffusion", 9, "double"},
    {"I3dl2.density", 10, "double"},
    {"I3dl2.hf_reference", 11, "double"},
    {"Efx.density", 1, "double"},
    {"Efx.diffusion", 2, "double"},
    {"Efx.gain", 3, "double"},
    {"Efx.gain_hf", 4, "double"},
    {"Efx.decay_time", 5, "double"},
    {"Efx.decay_hf_ratio", 6, "double"},
    {"Efx.decay_lf_ratio", 7, "double"},
    {"Efx.reflections_gain", 8, "double"},
    {"Efx.reflections_delay", 9, "double"},
    {"Efx.late_reverb_gain", 10, "double"},
    {"Efx.late_reverb_delay", 11, "double"},
    {"Efx.hf_reference", 12, "double"},
    {"Efx.lf_reference", 13, "double"},
});

/// The types that are not messages, and Vec3.
enum class Type : std::uint8_t {
    real,
    reals,
    floats,
    flag,
    small,
    large,
    smalls,
    text,
    texts,
    vec3,
    named_values,
    positions
};

constexpr bool operator==(std::string_view spelling, Type type) {
    constexpr auto spellings = std::to_array<std::string_view>(
        {"double", "repeated double", "repeated float", "bool", "uint32", "uint64", "repeated uint32",
         "string", "repeated string", "Vec3", "map<string, double>", "map<uint32, Vec3>"});
    return spelling == spellings.at(static_cast<std::size_t>(type));
}

/// A field, named by its path. It does not compile unless the schema has it, with one of these types.
template <Type... Types>
struct Tag {
    consteval Tag(const char* path) {
        const Field& field = schema.at(std::ranges::find(schema, path, &Field::path) - schema.begin());
        if (sizeof...(Types) > 0 && ((field.type != Types) && ...)) {
            wrong_type();
        }
        number = field.number;
    }

    std::uint32_t number = 0;

private:
    static void wrong_type() {}
};

consteval std::uint32_t tag(const char* path) {
    return Tag<>(path).number;
}

}  // namespace roomtone::client
