#pragma once

#include <cstdint>
#include <vector>

namespace roomtone {

/// A sound held in memory at 48 kHz. It is normalised, so 16 bits keep even a quiet one clean.
struct Clip {
    std::vector<std::vector<std::int16_t>> channels;
    float scale = 0;  ///< Turns a stored sample back into the file's.

    /// How many frames at the end repeat. Zero for a one-shot.
    std::size_t loop_frames = 0;
    /// What comes before the loop is meant to be heard first.
    bool has_intro = false;
    /// A loop is stretched to a whole number of frames. Playing it this fast undoes that.
    double speed = 1;

    [[nodiscard]] std::size_t frames() const noexcept { return channels.front().size(); }
    [[nodiscard]] std::size_t bytes() const noexcept {
        return channels.size() * frames() * sizeof(std::int16_t);
    }
};

}  // namespace roomtone
