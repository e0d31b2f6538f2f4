#pragma once

#include <ctime>
#include <functional>
#include <memory>

#include "support/studio.h"

namespace roomtone::test {

/// The daemon's own show, with one thread and a simulated clock in place of its sockets, device and
/// workers. It notices files being saved, as the daemon does.
class LiveRig {
public:
    static constexpr std::string_view tuning_token = "tuning-secret";
    static constexpr std::string_view game_token = "game-secret";

    /// Unsaved tweaks and lasting variables are kept in the studio's folder.
    explicit LiveRig(const Studio& studio);
    LiveRig(std::initializer_list<std::pair<const char*, const Studio*>> named_scenes);
    ~LiveRig();

    /// As a datagram from the socket of that number.
    void send_udp(std::string_view json, std::uint64_t socket = 1, const std::string& host = "");
    /// Any answer goes into `answers`.
    void send_tcp(std::string_view json, std::uint64_t socket = 0, const std::string& host = "",
                  bool encrypted = false);
    void part_with(std::uint64_t socket);
    /// Sends a body with the tuning token, and waits for its answer. No time passes.
    Answer tune(std::string_view body);
    /// The same for a `set`. It throws if that is refused.
    void set(std::string_view path, std::string_view value);

    /// As the daemon does under overload. 0 lifts the cap.
    void cap_voices(std::size_t most);

    /// Plays on. `each_frame` is called sixty times a second, as a game's loop would be.
    void run(double seconds, const std::function<void()>& each_frame = {});
    /// The same, for a game that keeps sending one snapshot.
    void run_sending(double seconds, const std::string& json);

    [[nodiscard]] Reading status();

    Recording heard{Channels(4)};
    std::vector<Answer> answers;
    std::vector<std::string> warnings;
    /// What the system's clock showed when the rig was made.
    std::time_t started_at = 0;
    /// While it is set, no stream is topped up.
    bool disk_stalled = false;
    /// While it is set, time passes but no block is made.
    bool device_stalled = false;
    /// The control thread gets to run once in this many blocks.
    int blocks_per_tick = 1;
    /// Is given all that the audio thread would do.
    std::function<void(const std::function<void()>&)> on_audio_thread = [](const auto& work) { work(); };

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace roomtone::test
