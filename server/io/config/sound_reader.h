#pragma once

#include <map>
#include <set>

#include "io/config/field_reader.h"
#include "io/config/signal_reader.h"

namespace roomtone {

/// Adds branches, and then the sounds that hang on them, to a scene.
class SoundReader {
public:
    SoundReader(Scene& scene, SignalReader& signals, const FieldReader& fields)
        : scene_(scene), signals_(signals), fields_(fields) {}

    void add_branch(TableReader& table);
    void add_bed(TableReader& table);
    void add_crowd(TableReader& table);
    void add_emitter(TableReader& table);

    /// The keys that every sound has. `usual` is its zoning unless it says otherwise.
    [[nodiscard]] Sound read_sound(TableReader& table, Zoning usual = {Zoning::By::name, world_zone});
    [[nodiscard]] const Route* route_for(const Sound& sound, const FileUse& source);

private:
    /// Whether it has a zone of its own, or comes in as the listener goes inside.
    [[nodiscard]] bool belongs_inside(const Sound& sound) const;
    [[nodiscard]] Zoning read_zoning(TableReader& table, Zoning usual) const;
    [[nodiscard]] std::optional<BranchId> find_branch(const std::string& name, std::string_view key,
                                                      const TableReader& table) const;
    StemId add_stem(TableReader& table, const Sound& sound);

    Scene& scene_;
    SignalReader& signals_;
    const FieldReader& fields_;
    std::map<std::string, BranchId> branches_;
    /// The branches, by name, that have a child which takes all that is left.
    std::set<std::string> used_up_;
};

}  // namespace roomtone
