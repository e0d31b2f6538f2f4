#pragma once

#include <vector>

#include "core/dsp/damping.h"
#include "core/dsp/delay_line.h"
#include "core/dsp/feedback_matrix.h"
#include "core/dsp/panner.h"

namespace roomtone {

/// A feedback delay network: sixteen lines mixed by a Hadamard matrix, behind six all-passes.
///
/// No delay ever changes length, so nothing can bend the pitch. What keeps it from ringing is that
/// the matrix slowly turns. Every line is longer than a block, so a whole block goes through each
/// stage at once.
class Reverb {
public:
    /// Any of them may jump.
    struct Settings {
        Bands<Seconds> decay;
        /// With steady noise sent, the power over all speakers is this squared times the send's, whatever the
        /// decay.
        Gain level;
        /// Factors on each corner's power.
        Quadrants emphasis = no_emphasis;
        /// Two reverbs that differ in this give unrelated tails, so that their powers add.
        std::uint32_t variant = 0;
        /// Sets how far the matrix has turned.
        Seconds time{};
    };

    explicit Reverb(const Layout& layout);

    /// Adds the reverb of `send` to `out`.
    void process(const Channel& send, const Settings& settings, Block& out) noexcept;

    /// Forgets the tail at once. Only for when nothing can be heard.
    void clear() noexcept;
    [[nodiscard]] bool empty() const noexcept { return empty_; }

private:
    void follow(const Settings& settings) noexcept;
    void diffuse(Channel& input, std::uint32_t variant) noexcept;
    void turn(Seconds time) noexcept;
    /// Returns the peak of the tail.
    float circulate(const Channel& input, const Settings& settings, Block& out) noexcept;

    alignas(64) ReverbLines passing_{};
    Damping damping_;
    FeedbackMatrix matrix_;
    std::vector<DelayLine> lines_;
    std::vector<DelayLine> diffusers_;
    Panner panner_;
    Bands<Seconds> decay_;
    std::array<float, Panner::most_points> point_gains_{};
    float input_gain_ = 0;
    bool send_was_silent_ = true;
    bool empty_ = true;
    int quiet_blocks_ = 0;
};

}  // namespace roomtone
