#pragma once

#include <deque>
#include <string>

#include "app/control/stage_manager.h"
#include "app/control/subscriptions.h"
#include "app/control/understudy.h"
#include "app/control/unknown_names.h"
#include "app/control/warning_filter.h"
#include "app/intake/roster.h"

namespace roomtone {

/// Carries out clients' messages, live or from a script. It has no clock, socket or thread of its
/// own: it is told the time, and reaches everything else through its ports.
class Controller {
public:
    /// A live game that falls silent is held this long, before it counts as gone.
    static constexpr Seconds live_hold{2};

    struct Options {
        Layout layout = quad_layout;
        std::uint64_t seed = 0;
        Seconds hold = live_hold;
    };

    Controller(std::vector<LoadedScene> scenes, const Options& options, Ports ports);

    /// Takes the bytes of a tuning command that has been let in.
    using Tune = std::function<void(std::string_view bytes, SceneId scene, const Sender& sender)>;
    void on_tuning(Tune tune) { tune_ = std::move(tune); }

    /// False if the bytes are not a message at all, or come from a stranger on another host.
    bool receive(std::string_view bytes, const Sender& sender, Seconds now);
    /// Counts and reports a message that is not carried out, and answers with the reason.
    void refuse(const std::string& reason, const Sender& sender, std::uint32_t id = 0);
    /// For a designer's slip. They are told, and it does not stand in status as if a game were at fault.
    void decline(const std::string& reason, const Sender& sender, std::uint32_t id);
    /// Counts one that is, and answers it if it has an id.
    void accept(const Sender& sender, std::uint32_t id, const std::string& said = "");
    /// A connection has ended.
    void part_with(std::uint64_t socket);
    /// Call it often, to notice games that have fallen silent, and the soundscape that is wanted.
    void tick(Seconds now);

    /// Fades out for good.
    void close();
    [[nodiscard]] bool closed() const noexcept { return closed_; }

    /// Valid until the next call of anything.
    [[nodiscard]] wire::Status status();

    [[nodiscard]] const Options& options() const noexcept { return options_; }
    [[nodiscard]] std::deque<StageManager>& scenes() noexcept { return scenes_; }
    [[nodiscard]] StageManager& playing() noexcept { return *playing_; }
    /// The version whose report is newest. For a block after a change, that is still the one before.
    [[nodiscard]] Edition& heard();
    /// The same for a scene that may not be the one that plays.
    [[nodiscard]] Edition& heard_of(const StageManager& scene);
    [[nodiscard]] Subscriptions& subscriptions() noexcept { return subscriptions_; }
    [[nodiscard]] const Variables& variables() const noexcept { return variables_; }

private:
    // One for each kind of body.
    void take(const wire::Invalid& invalid, const wire::Message& message, const Sender& sender);
    void take(wire::Snapshot& snapshot, const wire::Message& message, const Sender& sender);
    void take(const wire::Play& play, const wire::Message& message, const Sender& sender);
    void take(const wire::Zones& zones, const wire::Message& message, const Sender& sender);
    void take(const wire::Sound& sound, const wire::Message& message, const Sender& sender);
    void take(const wire::Object& object, const wire::Message& message, const Sender& sender);
    void take(const wire::Subscribe& subscribe, const wire::Message& message, const Sender& sender);
    void take(const wire::Variables& changes, const wire::Message& message, const Sender& sender);
    void take(WeekTime time, const wire::Message& message, const Sender& sender);
    void take(const wire::StatusRequest& request, const wire::Message& message, const Sender& sender);
    void take(const wire::Tuning& tuning, const wire::Message& message, const Sender& sender);

    /// The one that plays, for no name or an unknown one.
    [[nodiscard]] StageManager& scene_named(const std::string& name);
    [[nodiscard]] wire::Mix mix();
    void publish();
    /// To another game, to none, or to another scene.
    void hand_over(StageManager& scene, Seconds fade = {});
    /// Only that game's zones are heard.
    void listen_to(std::optional<std::uint64_t> client_id);
    void notice_silence(Seconds now);
    void stand_in();
    void note_unknown(const std::string& name);
    void warn(const std::string& warning, const std::string& label = "");

    Options options_;
    std::function<void(const std::string&)> log_;
    Ports ports_;
    Access access_;
    Tune tune_;
    WarningFilter warnings_;
    Roster roster_;
    Subscriptions subscriptions_;
    Variables variables_;
    Understudy understudy_;
    std::deque<StageManager> scenes_;
    StageManager* playing_ = nullptr;
    std::shared_ptr<Edition> heard_;
    SceneId heard_scene_{};
    wire::MessageCounts counts_;
    UnknownNames unknown_names_;
    Seconds now_{};
    bool closed_ = false;
};

}  // namespace roomtone
