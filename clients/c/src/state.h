#pragma once

#include <optional>
#include <span>
#include <vector>

#include <roomtone/roomtone.h>

#include "c/src/named_list.h"
#include "c/src/storage.h"

/// What the game has set, which holds until it is set again. Each part reserves its capacity when it is made.
/// `wire_bytes` is the most that it can add to a snapshot.
namespace roomtone::client {

[[nodiscard]] inline std::array<double, 3> coordinates(const roomtone_vec3& point) noexcept {
    return {point.x, point.y, point.z};
}

/// The parts that are small enough to copy at every commit.
struct Settings {
    roomtone_pose listener{};
    std::optional<roomtone_pose> character;
    std::optional<double> height;
    double underwater = 0;
    double cover = 0;
    bool paused = false;
    std::optional<double> scene_fade;
    Name scene;
    Name mixer;
    Name soundscape;
    std::array<std::optional<roomtone_vec3>, bounds::positions> positions;
    std::uint32_t subscription =
        ROOMTONE_SUBSCRIBE_ACOUSTICS | ROOMTONE_SUBSCRIBE_MIX | ROOMTONE_SUBSCRIBE_WARNINGS;
};

/// Variables, layers, levels or volumes.
struct Table {
    struct Entry {
        Name name;
        double value = 0;

        [[nodiscard]] auto key() const noexcept { return std::pair(name.view(), std::string_view()); }
    };
    static constexpr std::size_t entry_wire_bytes = bounds::name_bytes + 16;

    [[nodiscard]] Entry* find(std::string_view name) noexcept { return entries.find({name, {}}); }
    [[nodiscard]] std::size_t wire_bytes() const noexcept { return entries.size() * entry_wire_bytes; }

    NamedList<Entry> entries;
    bool changed = false;
};

class Populations {
public:
    struct Entry {
        Name kind;
        Name state;
        /// Absent until the commit, if it is the listener's position.
        std::optional<roomtone_vec3> origin;
        std::size_t count = 0;
        bool has_counts = false;
        bool has_ids = false;
        std::size_t start = 0;  ///< Of its arrays.

        [[nodiscard]] auto key() const noexcept { return std::pair(kind.view(), state.view()); }
        /// Its offsets, then its counts, then its ids.
        [[nodiscard]] std::size_t bytes() const noexcept {
            return count * sizeof(float) * (3 + (has_counts ? 1 : 0) + (has_ids ? 1 : 0));
        }
        [[nodiscard]] std::size_t wire_bytes() const noexcept {
            return bytes() + count + kind.view().size() + state.view().size() + 64;
        }
    };
    struct Totals {
        std::size_t entries = 0;
        std::size_t members = 0;
        std::size_t bytes = 0;
        std::size_t wire_bytes = 0;
    };

    explicit Populations(std::size_t members);

    [[nodiscard]] std::span<const Entry> entries() const noexcept { return entries_.all(); }
    [[nodiscard]] std::string_view arrays_of(const Entry& entry) const noexcept {
        return {arrays_.data() + entry.start, entry.bytes()};
    }
    [[nodiscard]] Totals totals() const noexcept { return totals_; }
    [[nodiscard]] Totals totals_with(const Entry& entry) noexcept;

    void set(const Entry& entry, const roomtone_population& arrays);
    /// All, if `kind` is absent.
    void forget(std::optional<std::string_view> kind);
    void settle_origins(const roomtone_vec3& listener) noexcept;

    bool changed = false;

private:
    /// Only once they would be half of `arrays_`, so that the work is in proportion to what has been set.
    void close_gaps(std::size_t bytes_to_come);

    NamedList<Entry> entries_;
    /// Arrays that grow move to the end, and leave a gap.
    std::vector<char> arrays_;
    std::vector<char> spare_;  ///< Empty between calls.
    Totals totals_;
};

}  // namespace roomtone::client
