#pragma once

#include <deque>

#include "app/tune/revision.h"

namespace roomtone {

namespace v1::recording {
class Entry;
}

/// Notes all that the sound depends on, as the control thread deals with it. It always has the last of
/// it in memory, and can hand the whole on to a file.
class FlightRecorder {
public:
    static constexpr Seconds longest{600};
    static constexpr std::size_t most_bytes = 32'000'000;

    /// `write` is given the bytes of the whole run's file, piece by piece. It may be empty.
    FlightRecorder(std::span<const LoadedScene> scenes, const Controller::Options& options,
                   std::function<void(std::string)> write);

    void message(std::string_view bytes, const wire::Message& message, const Sender& sender, Seconds now);
    void parted(std::uint64_t socket);
    void revised(SceneId scene, const Revision& revision);
    void closing();
    void wish(const std::optional<SoundscapeWish>& wish);
    void loaded();
    void capped(std::size_t voices);
    void applied(std::uint64_t block, const SceneInput& input);
    /// Once the controller has had it. The engine's inputs before that many blocks must all be in.
    void tick(Seconds now, std::uint64_t blocks);

    /// What it has in memory as a file, and the time that covers.
    [[nodiscard]] std::pair<std::string, Seconds> recording();

private:
    struct Kept {
        std::string bytes;  ///< With its length in front.
        Seconds time{};
        /// It still matters once it is too old to keep.
        bool lasting = false;
    };

    struct Scene {
        std::string name;
        std::filesystem::path file;
        /// Before the oldest entry, and after the newest.
        Revision first;
        Revision last;
    };

    void add(v1::recording::Entry& entry, bool lasting = false);
    void end_applied();
    void drop_oldest();
    /// False if the entry is about something else.
    bool fold_variables(const v1::recording::Entry& entry);
    void fold_zones(const v1::recording::Entry& entry);
    [[nodiscard]] std::string opening() const;

    Controller::Options options_;
    std::vector<Scene> scenes_;
    std::function<void(std::string)> write_;
    std::string unwritten_;

    std::deque<Kept> kept_;
    std::size_t bytes_ = 0;
    Seconds now_{};
    /// Of the last entry that was dropped.
    std::optional<Seconds> dropped_at_;
    /// The entry that makes each of the games' zones as it then was: by connection, and by game, scene and
    /// id.
    std::map<std::uint64_t, std::map<std::string, std::string>> zones_;
    std::size_t zone_bytes_ = 0;
    std::set<std::uint64_t> sockets_with_zones_;
    /// The lasting ones, before the oldest entry.
    Variables variables_;
    std::optional<SoundscapeWish> wish_;
    std::uint64_t applied_block_ = 0;
    std::uint32_t applied_count_ = 0;
};

}  // namespace roomtone
