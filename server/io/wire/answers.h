#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/model/report.h"

namespace roomtone::wire {

struct GameStatus {
    std::uint64_t client_id = 0;
    std::string name;
    bool audible = false;
    Seconds silent_for{};
};

struct MessageCounts {
    std::uint64_t accepted = 0;
    std::uint64_t stale = 0;
    std::uint64_t lost = 0;
    std::uint64_t refused = 0;
    std::string last_refusal;
};

struct OutputStatus {
    std::string device;
    std::string layout;
    std::size_t underruns = 0;
    std::uint16_t web_port = 0;
    /// Why nothing is heard. Empty if a device plays.
    std::string device_error;
    /// 0 for none.
    std::size_t voice_cap = 0;
    /// The share of a block's time that rendering takes.
    double load = 0;
};

/// Whose world is heard: a game's, the last of one that has gone, or the scene's own.
enum class Driver : std::uint8_t { nobody, game, held, scene };

struct Hold {
    std::string kind;
    std::string name;
    double value = 0;

    /// Such as "pin var.rain 0.5".
    [[nodiscard]] std::string described() const;
};

struct TuningStatus {
    std::size_t unsaved = 0;
    std::vector<Hold> holds;
    std::string load_error;
};

/// All that goes into a Mix.
struct Mix {
    std::string scene_name;
    const Scene* scene = nullptr;
    const Report* report = nullptr;
    std::string zone;
    std::vector<Gain> group_gains;
};

/// All that goes into a Status.
struct Status {
    Mix mix;
    std::vector<std::string> scenes;
    OutputStatus output;
    TuningStatus tuning;
    std::vector<GameStatus> games;
    MessageCounts messages;
    std::set<std::string> unknown_names;
    /// Variables and counts in the last snapshot, by their signal's name. The scene's own signals win.
    std::map<std::string, double> sent_signals;
    Driver driver = Driver::nobody;
    std::map<std::string, double> lasting_variables;
    std::optional<WeekTime> time;
};

// Each gives the bytes of a ServerMessage.
[[nodiscard]] std::string encode_done(std::uint32_t id, const std::string& message = "");
[[nodiscard]] std::string encode_error(std::uint32_t id, const std::string& message);
[[nodiscard]] std::string encode_status(std::uint32_t id, const Status& status);
[[nodiscard]] std::string encode_warning(std::uint32_t id, const std::string& name,
                                         const std::string& message);

/// The same mix gives the same bytes.
[[nodiscard]] std::string encode_mix(std::uint32_t id, const Mix& mix);
[[nodiscard]] std::string encode_sound_mix(std::uint32_t id, const Route& route, const Desk& desk,
                                           const MixState& state);

/// The same acoustics give the same bytes.
[[nodiscard]] std::string encode_acoustics(std::uint32_t id, std::span<const RoomMix> rooms,
                                           const Reverbs& reverbs);

/// On one line.
[[nodiscard]] std::string status_json(const Status& status);

}  // namespace roomtone::wire
