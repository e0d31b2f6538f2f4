#pragma once

#include "app/control/edition.h"
#include "app/control/ports.h"
#include "app/control/soundscape_loader.h"
#include "app/control/variables.h"
#include "app/intake/frame_builder.h"
#include "app/intake/game_zones.h"

namespace roomtone {

/// The control thread's side of one scene: it turns a game's messages into that stage's inputs, and
/// brings in each new version.
class StageManager {
public:
    using Conclude = std::function<void(const Result<>&)>;

    /// `ports` and `variables` must outlive it.
    StageManager(SceneId id, std::shared_ptr<Edition> edition, std::uint64_t seed, const Ports& ports,
                 const Variables& variables, NoteUnknown note_unknown);

    /// The scene takes the place of whichever was playing.
    void cut_in(Seconds fade) { submit(SceneCut{fade}); }
    /// Another scene has taken its place.
    void leave() noexcept { driver_ = wire::Driver::nobody; }
    /// Its game has gone, and the world stays as that left it.
    void hold();
    /// Nothing is to be heard any more.
    void fade_out();
    void observe(wire::Snapshot snapshot, wire::Driver driver, bool new_game, Seconds now);
    /// Call it when a lasting variable or the time of day has changed.
    void follow_variables();
    /// A file may have to be read before it can conclude.
    void play(const wire::Play& play, Seconds now, const Conclude& conclude);
    /// The reverb that a sound there would get, of its zone or of its rays. Nothing, for the listener's.
    [[nodiscard]] Result<std::optional<RoomMix>> own_room_of(const wire::Object& asked) const;
    /// Call it often.
    void tick(Seconds now, bool playing);

    /// What plays on, plays on without a break. `clips` are those of its one-shots and soundscapes that
    /// were read again.
    void replace(std::shared_ptr<Edition> edition, PlayLoader::Reloaded clips);

    [[nodiscard]] SceneId id() const noexcept { return id_; }
    /// For status. Whoever tunes the scene keeps it up to date.
    [[nodiscard]] wire::TuningStatus& tuning() noexcept { return tuning_; }
    [[nodiscard]] const std::shared_ptr<Edition>& edition() const noexcept { return edition_; }
    [[nodiscard]] GameZones& zones() noexcept { return zones_; }
    void flush_zones() { zones_.flush(std::bind_front(&StageManager::submit, this)); }
    [[nodiscard]] const PlayLoader& plays() const noexcept { return plays_; }
    [[nodiscard]] const FrameBuilder& frames() const noexcept { return *frames_; }
    [[nodiscard]] wire::Driver driver() const noexcept { return driver_; }
    /// Rises whenever the scene changes, or the names of the variables and populations that it is sent.
    [[nodiscard]] std::uint64_t vocabulary() const noexcept { return vocabulary_; }
    /// Nothing while it has no driver, or if the signal's default counts.
    [[nodiscard]] std::optional<Variables::Value> variable(const std::string& name) const;
    /// Its driver's last, while it has one.
    [[nodiscard]] const wire::Snapshot* snapshot() const noexcept {
        return driver_ == wire::Driver::nobody ? nullptr : &*snapshot_;
    }

private:
    bool submit(Input input);
    /// In the scene's order.
    [[nodiscard]] std::vector<std::optional<double>> variable_values() const;
    /// With the variables that do not come from the snapshot.
    [[nodiscard]] WorldFrame completed(WorldFrame frame);
    /// Fails if nothing is heard or too much is queued.
    [[nodiscard]] Result<> submit_shot(Input shot);

    SceneId id_;
    const Ports& ports_;
    const Variables& variables_;
    std::shared_ptr<Edition> edition_;
    std::unique_ptr<FrameBuilder> frames_;
    GameZones zones_;
    PlayLoader plays_;
    SoundscapeLoader soundscapes_;
    std::optional<wire::Snapshot> snapshot_;
    wire::Driver driver_ = wire::Driver::nobody;
    /// As the engine last had them.
    std::vector<std::optional<double>> told_variables_;
    std::uint64_t vocabulary_ = 0;
    wire::TuningStatus tuning_;
    // These are kept until the audio thread has let go of them, so that it never has to free them.
    std::vector<std::shared_ptr<Edition>> old_editions_;
    std::set<std::shared_ptr<const Clip>> old_clips_;
};

}  // namespace roomtone
