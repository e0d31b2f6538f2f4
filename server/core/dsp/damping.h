#pragma once

#include <array>

#include "core/dsp/block.h"

namespace roomtone {

inline constexpr std::size_t reverb_lines = 16;
using ReverbLines = std::array<Channel, reverb_lines>;

/// The loss in each line of the reverb: a gain, a low shelf and a low-pass, scaled to the line's length so
/// that every path through the network decays at the same rate.
class Damping {
public:
    explicit Damping(const std::array<std::size_t, reverb_lines>& delays) noexcept : delays_(delays) {}

    /// Takes effect over the next block. The high band never outlasts the mid band.
    void set_decay(Bands<Seconds> decay) noexcept;
    /// Empties the filters, and skips the ramp to the last decay set.
    void clear() noexcept;
    void process(ReverbLines& lines) noexcept;

    /// The share of mid-band power that survives one pass through the lines.
    [[nodiscard]] float power_kept() const noexcept { return power_kept_; }

    using PerLine = std::array<float, reverb_lines>;
    struct Gains {
        PerLine overall{};
        PerLine low_shelf{};
        // The low-pass's feedback.
        PerLine last{};
        PerLine before_last{};
    };

    struct State {
        PerLine low{};
        PerLine last{};
        PerLine before_last{};
    };

private:
    std::array<std::size_t, reverb_lines> delays_;
    Gains gains_;
    Gains target_;
    State state_;
    float power_kept_ = 0;
};

}  // namespace roomtone
