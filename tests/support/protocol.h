#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

/// The protocol as plain structs, so that no test need compile protobuf's headers.
namespace roomtone::test {

/// The bytes of a ClientMessage, from its JSON.
[[nodiscard]] std::string encode(std::string_view json);

/// A Status.
struct Reading {
    double time = 0;
    std::string state;
    std::size_t voices = 0;
    std::size_t stems = 0;
    std::size_t underruns = 0;
    std::map<std::string, double> signals;
    std::map<std::string, double> gains;
    double decay = 0;
    double decay_high = 0;
    double reverb_level = 0;
    std::map<std::string, double> reverbs;
    // As other mixers take them.
    double efx_decay = 0;
    double i3dl2_reverb = 0;
    std::vector<std::string> games;
    std::string audible_game;
    double accepted = 0;
    double stale = 0;
    double lost = 0;
    double refused = 0;
    std::string last_refusal;
    std::vector<std::string> unknown_names;
    std::string device;
    std::string layout;
    std::string scene;
    std::string zone;
    std::string mixer;
    std::string soundscape;
    std::map<std::string, double> groups;
    std::map<std::string, double> layers;
    std::map<std::string, double> calls;
    std::size_t unsaved = 0;
    std::string load_error;
    std::string device_error;
    std::size_t voice_cap = 0;
    double load = 0;
    std::string driver;
    std::map<std::string, double> variables;
    std::string clock;
};

[[nodiscard]] Reading reading_of(std::string_view status_json);

/// A ServerMessage.
struct Answer {
    std::uint32_t id = 0;
    bool done = false;
    std::string error;
    /// The name that a Warning is about.
    std::string warning;
    /// Also the fields of an Acoustics or a Mix on its own.
    Reading status;
    // Of a SoundMix.
    std::vector<std::string> groups;
    std::string group;
    /// Or of the first Explanation.
    double gain = 0;
    std::string silenced_by;
    std::map<std::string, double> factors;
    std::map<std::string, std::string> reasons;
    std::string said;
    std::map<std::string, std::string> settings;
    /// Each is the time to a tenth of a second, the sound and the file.
    std::vector<std::string> history;
    std::string recording;
    // Of a capture.
    std::size_t first_frame = 0;
    std::vector<float> samples;
};

[[nodiscard]] Answer decode_answer(std::string_view bytes);

}  // namespace roomtone::test
