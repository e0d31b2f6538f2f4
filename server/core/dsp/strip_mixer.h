#pragma once

#include <array>

#include "core/base/bearing.h"
#include "core/dsp/strip_tile.h"

namespace roomtone {

/// Where a strip is heading. It gets there in ramps, within about 50 ms.
struct StripTarget {
    Gain gain;
    Gain send;
    Hertz lowpass = open_lowpass;
    /// The gain at 5 kHz of a second, one-pole low-pass.
    float wall_lpf = 1;
    Bearing bearing;
    Spread spread = Spread::point;
    /// Factors on the power that panning gives each corner.
    Quadrants emphasis = no_emphasis;
    /// A silent strip starts at this gain with no ramp, so that a one-shot keeps its attack.
    bool sudden = false;
};

/// A sound below -120 dB is not worth a strip.
[[nodiscard]] constexpr Gain audible_or_zero(Gain gain) noexcept {
    return gain.value > 1e-6F ? gain : Gain{0};
}

/// What one mono source's filters, panner and send remember from block to block.
class Strip {
public:
    /// Its last ramp has ended at zero, so its source may stop, jump or be left out.
    [[nodiscard]] bool silent() const noexcept { return gains_ == decltype(gains_){}; }

    /// Its send may be moved to another reverb.
    [[nodiscard]] bool sends_nothing() const noexcept { return gains_[send_bus] == 0; }

private:
    friend class StripMixer;

    std::array<float, bus_count> gains_{};
    float cutoff_ = open_lowpass.value;
    float low_ = 0;
    float band_ = 0;
    float wall_lpf_ = 1;
    float wall_ = 0;
};

/// The console that every sound goes through: a strip for each voice, and for each channel of a stem.
/// Strips are gathered into tiles, so that each vector lane can run one.
class StripMixer {
public:
    explicit StripMixer(const Layout& layout) noexcept : panner_(layout) {}

    /// The strips that follow are added to these. Both must last until `flush`.
    void aim_at(Block& dry, Send* send) noexcept;
    /// Returns the row to fill with the source's block, before the next call.
    /// The strip must stay where it is until `flush`.
    [[nodiscard]] Row& add(Strip& strip, const StripTarget& target) noexcept;
    /// Mixes the strips that are still waiting for their tile to fill.
    void flush() noexcept;

    [[nodiscard]] std::size_t speakers() const noexcept { return panner_.speakers(); }
    /// For whichever row is being filled.
    [[nodiscard]] Playhead::Scratch& scratch() noexcept { return scratch_; }

private:
    StripTile tile_;
    Playhead::Scratch scratch_;
    Block* dry_ = nullptr;
    Send* send_ = nullptr;
    std::array<Strip*, StripTile::size> strips_{};
    Panner panner_;
};

}  // namespace roomtone
