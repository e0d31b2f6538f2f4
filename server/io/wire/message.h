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
    std::vector<float> counts;  ///< One for each offset.
};

struct Rays {
    std::string material;
    Points hits;
    Points normals;  ///< None, or one of any length for each hit.
};

struct Snapshot {
    Vec3 position;
    std::optional<Vec3> forward;
    std::optional<Vec3> up;  ///< Not parallel to `forward`.
    Vec3 character;
    std::optional<double> height;
    double underwater = 0;
    double cover = 0;
    bool paused = false;
    bool teleport = false;
    std::map<std::string, double> variables;
    std::vector<Population> populations;
    std::vector<Rays> rays;
    Points misses;
    /// The mixer, soundscape, layers and groups that it names, as paths such as "layer.Concussion".
    std::vector<std::string> mix_names;
};

struct Play {
    std::string file;
    std::optional<Vec3> position;
    std::vector<double> falloff;  ///< Empty, or two distances in order.
    Gain gain;
    Gain send;
    float pitch = 1;
};

struct StatusRequest {};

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
    std::variant<Invalid, Snapshot, Play, StatusRequest> body;
};

/// Fails only if the bytes are not a ClientMessage at all.
[[nodiscard]] Result<Message> decode(std::string_view bytes);

}  // namespace roomtone::wire
