#pragma once

#include "core/base/path_finder.h"
#include "io/config/sound_reader.h"

namespace roomtone {

/// Adds scatters, swarms and events to a scene. It lists their folders, but opens no sound.
class CallerReader {
public:
    CallerReader(Scene& scene, SoundReader& sounds, const FieldReader& fields)
        : scene_(scene), sounds_(sounds), fields_(fields) {}

    void add_scatter(TableReader& table);
    void add_swarm(TableReader& table);
    void add_event(const std::string& name, TableReader& table);

private:
    /// `reach` is how far from the listener its calls can be.
    CallerId add_caller(TableReader& table, double reach, bool looped);
    void add_clips(const toml::node& node, const TableReader& owner, PoolClip clip);
    void add_file_or_folder(PoolClip clip, Diagnostics& diagnostics);

    Scene& scene_;
    SoundReader& sounds_;
    const FieldReader& fields_;
    PathFinder finder_;
};

}  // namespace roomtone
