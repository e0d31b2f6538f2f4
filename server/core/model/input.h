#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "core/base/units.h"
#include "core/model/headcount.h"
#include "core/model/ids.h"
#include "core/model/movers.h"
#include "core/model/soundscape_cue.h"
#include "core/model/surroundings.h"

namespace roomtone {

class Stage;
struct Continuity;

/// How the listener got here from the last snapshot. Each forgets more than the one before it.
enum class Arrival : std::uint8_t { travelled, teleported, new_game };

/// What the game asks of the desk. The lists are as long as the desk's.
struct MixRequests {
    MixRequests() = default;
    explicit MixRequests(const Desk& desk)
        : layers(desk.layers.size()),
          levels(desk.groups.size()),
          group_volumes(desk.groups.size(), 1),
          sliders(desk.sliders.size(), 1) {}

    std::optional<MixerId> mixer;
    std::vector<float> layers;
    /// The gain of the game's own loudest sound in each group.
    std::vector<float> levels;
    // The player's volumes.
    std::vector<float> group_volumes;
    std::vector<float> sliders;
};

/// The state of the world, in a size that depends on the scene and not on the message.
struct WorldState {
    /// In third person it stands where the character does, and faces as the camera does.
    Pose listener;
    /// Directions are taken from here, and distances from the listener.
    Vec3 camera;
    double height = 0;
    double underwater = 0;
    double cover = 0;
    std::vector<std::optional<double>> variables;  ///< As in Scene::variables.
    std::vector<Headcount> rings;                  ///< Of every tally.
    MixRequests mix;
    std::optional<SoundscapeId> soundscape;
    Positions positions;
    Surroundings place;
    std::vector<EmitterReverb> emitter_reverbs;  ///< At most limits::objects_with_rays.
    Vec3 velocity;                               ///< The listener's.
    std::vector<SwarmSample> swarms;
    std::vector<Mover> movers;  ///< In order of key.
};

/// A snapshot, made ready for the engine.
struct WorldFrame {
    WorldState state;
    bool paused = false;
    Arrival arrival = Arrival::travelled;
};

/// Adds, changes or removes some of the game's zones. The engine leaves the old ones in their place.
struct ZoneChanges {
    /// A null zone takes the game's version away.
    std::vector<std::pair<ZoneId, std::shared_ptr<const Zone>>> zones;
};

/// Fires one of the scene's events.
struct EventShot {
    EventId event{};
    std::optional<Vec3> position;
    /// The key of the mover that it follows.
    std::optional<std::size_t> mover;
    Gain gain;
    Gain send;
    float pitch = 1;
    std::optional<OwnReverb> reverb;
    bool ignore_zones = false;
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

/// Gives a scene its first stage, or one for a new version. The engine leaves the old one in its place.
struct StageChange {
    std::shared_ptr<Stage> stage;
    std::shared_ptr<const Continuity> continuity;
};

/// Makes a scene the one that plays, at equal power with those that it fades out.
struct SceneCut {
    Seconds fade{};
};

/// The machine cannot keep up, so no scene may mix more voices than this. The quietest fade out.
struct VoiceCap {
    static constexpr std::size_t none = SIZE_MAX;

    std::size_t most = none;
};

/// All that can happen to the engine. The same inputs before the same blocks give the same sound.
/// A playback is played once.
using Input = std::variant<WorldFrame, Playback, EventShot, ZoneChanges, SoundscapeCue, FadeOut, StreamStall,
                           StageChange, SceneCut, VoiceCap>;

struct SceneInput {
    SceneId scene{};
    Input input;
};

}  // namespace roomtone
