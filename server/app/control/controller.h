#pragma once

#include <functional>
#include <set>
#include <string>

#include "app/control/acoustics_service.h"
#include "app/control/soundscape_loader.h"
#include "app/control/warning_filter.h"
#include "app/intake/frame_builder.h"
#include "app/intake/game_zones.h"
#include "app/intake/roster.h"

namespace roomtone {

/// Carries out clients' messages, live or from a script. It has no clock, socket or thread of its
/// own: it is told the time, and reaches everything else through its ports.
class Controller {
public:
    struct Ports {
        /// Hands an input to the engine. One-shots and zones may be turned away, when too much is queued.
        std::function<bool(Input)> submit;
        PlayLoader::RunLoad run_load;
        std::function<void(const std::string&)> warn;
        std::function<const Report&()> report;
        std::function<SoundscapeWish()> wish;
        std::function<wire::OutputStatus()> output;
    };

    /// A live game that falls silent is held this long, and then faded out.
    static constexpr Seconds live_hold{2};

    Controller(const Scene& scene, Seconds hold, std::uint64_t seed, Ports ports);

    /// False if the bytes are not a message at all.
    bool receive(std::string_view bytes, const Sender& sender, Seconds now);
    /// Counts and reports a message that is not carried out, and answers with the reason.
    void refuse(const std::string& reason, const Sender& sender, std::uint32_t id = 0);
    /// A connection has ended.
    void part_with(std::uint64_t socket);
    /// Call it often, to notice games that have fallen silent, and the soundscape that is wanted.
    void tick(Seconds now);

    [[nodiscard]] wire::Status status() const;

private:
    // One for each kind of body.
    void take(const wire::Invalid& invalid, const wire::Message& message, const Sender& sender);
    void take(wire::Snapshot& snapshot, const wire::Message& message, const Sender& sender);
    void take(const wire::Play& play, const wire::Message& message, const Sender& sender);
    void take(const wire::Zones& zones, const wire::Message& message, const Sender& sender);
    void take(const wire::Sound& sound, const wire::Message& message, const Sender& sender);
    void take(const wire::Object& object, const wire::Message& message, const Sender& sender);
    void take(const wire::Subscribe& subscribe, const wire::Message& message, const Sender& sender);
    void take(const wire::StatusRequest& request, const wire::Message& message, const Sender& sender);
    /// Fails if nothing is heard or too much is queued.
    [[nodiscard]] Result<> submit_shot(Input shot) const;
    void notice_silence(Seconds now);
    void accept(const Sender& sender, std::uint32_t id);
    void note_unknown(const std::string& name);
    void warn(const std::string& warning, const std::string& label = "");

    const Scene& scene_;
    Ports ports_;
    Roster roster_;
    FrameBuilder frames_;
    GameZones zones_;
    Router router_;
    AcousticsService acoustics_;
    PlayLoader plays_;
    SoundscapeLoader soundscapes_;
    WarningFilter warnings_;
    wire::MessageCounts counts_;
    std::set<std::string> unknown_names_;
    /// The audible game's last, while there is one.
    std::optional<wire::Snapshot> snapshot_;
    Seconds now_{};
};

}  // namespace roomtone
