#pragma once

#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "core/base/units.h"
#include "core/model/clip.h"
#include "core/model/headcount.h"
#include "core/model/ids.h"
#include "core/model/ray_bins.h"

namespace roomtone {

/// How the listener got here from the last snapshot. Each forgets more than the one before it.
enum class Arrival : std::uint8_t { travelled, teleported, new_game };

/// The state of the world, in a size that depends on the scene and not on the message.
struct WorldState {
    Pose listener;
    Vec3 character;
    double height = 0;
    double underwater = 0;
    double cover = 0;
    std::vector<std::optional<double>> variables;  ///< As in Scene::variables.
    std::vector<Headcount> rings;                  ///< Of every tally.
};

/// A snapshot, made ready for the engine.
struct WorldFrame {
    WorldState state;
    bool paused = false;
    Arrival arrival = Arrival::travelled;
    std::unique_ptr<RayBins> rays;  ///< Null if it brought none.
};

/// Plays a clip once.
struct OneShot {
    /// Whoever sends it keeps a reference too, so that the audio thread never drops the last.
    std::shared_ptr<const Clip> clip;
    std::optional<Vec3> position;
    double full_within = 0;
    double silent_beyond = 0;
    Gain gain;
    Gain send;
    float pitch = 1;
};

/// There is no game any more.
struct FadeOut {
    Seconds time{};
};

/// A stream is about to run dry, or has filled up again.
struct StreamStall {
    StreamId stream{};
    bool stalled = false;
};

/// All that can happen to the engine. The same inputs before the same blocks give the same sound.
using Input = std::variant<WorldFrame, OneShot, FadeOut, StreamStall>;

}  // namespace roomtone
