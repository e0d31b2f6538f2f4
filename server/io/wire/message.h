#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/base/result.h"
#include "core/base/units.h"
#include "core/base/vec3.h"
#include "core/model/week.h"
#include "core/model/zone.h"

/// The protocol's messages as plain structs. Everything in them has been checked: numbers are
/// finite and within limits, directions are unit vectors, and arrays are whole.
namespace roomtone::wire {

/// Packed x, y, z triples, measured from `origin`.
struct Points {
    std::vector<float> coordinates;
    Vec3 origin;

    [[nodiscard]] std::size_t size() const noexcept { return coordinates.size() / 3; }
    [[nodiscard]] Vec3 operator[](std::size_t i) const noexcept {
        return {coordinates[3 * i], coordinates[3 * i + 1], coordinates[3 * i + 2]};
    }
};

struct Population {
    std::string kind;
    std::string state;
    Points offsets;
    std::vector<float> counts;       ///< One for each offset.
    std::vector<std::uint32_t> ids;  ///< The same, or none.
};

struct Rays {
    std::string material;
    Points hits;
    Points normals;  ///< None, or one of any length for each hit.
};

/// The rays that were cast from one place.
struct RayCast {
    std::vector<Rays> hits;
    Points misses;

    [[nodiscard]] std::size_t size() const noexcept {
        std::size_t count = misses.size();
        for (const Rays& rays : hits) {
            count += rays.hits.size();
        }
        return count;
    }
};

/// On its own, it asks for that object's acoustics.
struct Object {
    std::string id;
    std::optional<Vec3> position;
    RayCast rays;
    Vec3 velocity;
    std::string loop;
    Gain gain;
    float pitch = 1;
};

struct Snapshot {
    Vec3 position;
    std::optional<Vec3> forward;
    std::optional<Vec3> up;  ///< Not parallel to `forward`.
    Vec3 velocity;
    Vec3 character;
    std::optional<double> height;
    double underwater = 0;
    double cover = 0;
    bool paused = false;
    bool teleport = false;
    std::map<std::string, double> variables;
    std::vector<Population> populations;
    RayCast rays;
    std::vector<Object> objects;
    std::string mixer;
    std::string soundscape;
    std::map<std::string, double> layers;
    std::map<std::string, double> levels;
    std::map<std::string, double> volumes;
    Positions soundscape_positions;
    Seconds scene_fade{};
};

/// On its own, it asks which groups such a sound is in.
struct Sound {
    std::string file;
    std::string entity_class;
    std::string channel;
    std::optional<double> sound_level;
    std::string group;
};

struct Play {
    Sound sound;
    std::string event;  ///< In place of a file.
    std::string object;
    std::optional<Vec3> position;
    std::vector<double> falloff;  ///< Empty, or two distances in order.
    Gain gain;
    Gain send;
    float pitch = 1;
    bool ignore_zones = false;
    RayCast rays;
};

/// On the game's axes, as a sphere is here too.
struct Box {
    Vec3 center;
    Vec3 size;
    double rotation = 0;
};

struct ZoneEdit {
    std::string id;
    std::string like;
    std::variant<std::monostate, Sphere, Box, Prism> shape;
    /// Each is a number of Zone's, within its range.
    std::vector<std::pair<double Zone::*, double>> settings;
    std::string reverb;
    std::string mixer;
    std::string soundscape;
    Positions positions;
};

struct Zones {
    std::vector<ZoneEdit> put;
    std::vector<std::string> remove;
};

/// Changes to the lasting variables.
struct Variables {
    std::map<std::string, double> set;
    std::vector<std::string> clear;
    bool clear_all = false;
};

struct StatusRequest {};

struct Subscribe {
    bool acoustics = false;
    bool mix = false;
    bool warnings = false;
    bool monitor = false;
    bool listen = false;
    bool capture = false;
};

/// In place of a body that needs the tuning token. Only its text's length has been checked.
struct Tuning {
    /// The whole message.
    std::string_view bytes;
};

/// In place of a body that failed its checks.
struct Invalid {
    std::string reason;
    bool was_snapshot = false;
};

struct Message {
    std::uint64_t client_id = 0;
    std::optional<std::uint64_t> sequence;
    std::uint32_t id = 0;
    std::string client_name;
    std::string scene;
    std::string token;
    std::variant<Invalid, Snapshot, Play, StatusRequest, Zones, Sound, Object, Subscribe, Variables, WeekTime,
                 Tuning>
        body;
};

/// Fails only if the bytes are not a ClientMessage at all.
[[nodiscard]] Result<Message> decode(std::string_view bytes);

}  // namespace roomtone::wire
