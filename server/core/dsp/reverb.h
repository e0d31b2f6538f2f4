#pragma once

#include <vector>

#include "core/dsp/damping.h"
#include "core/dsp/delay_line.h"
#include "core/dsp/layout.h"

namespace roomtone {

/// A feedback delay network: sixteen lines mixed by a Hadamard matrix, behind four all-passes.
///
/// No delay ever changes length, so a changing room cannot bend the pitch. Every line is longer
/// than a block, so a whole block goes through each stage at once.
class Reverb {
public:
    explicit Reverb(const Layout& layout);

    /// Adds the reverb of `send` to `out`. With steady noise sent, its power over all speakers is
    /// `level` squared times the send's, whatever the decay. Both settings may jump.
    void process(const Channel& send, Bands<Seconds> decay, Gain level, Block& out) noexcept;

    /// Fades the tail out within about 30 ms, and forgets it.
    void drop_tail() noexcept;
    /// Forgets the tail at once. Only for when nothing can be heard.
    void clear() noexcept;

private:
    void follow(Bands<Seconds> decay) noexcept;
    void diffuse(Channel& input) noexcept;
    /// Returns the peak of what was added to `out`.
    float circulate(const Channel& input, Block& out) noexcept;

    ReverbLines passing_{};
    Damping damping_;
    std::vector<DelayLine> lines_;
    std::vector<DelayLine> diffusers_;
    Layout layout_;
    Bands<Seconds> decay_;
    float input_gain_ = 0;
    bool send_was_silent_ = true;
    bool empty_ = true;
    int quiet_blocks_ = 0;
    int dropping_blocks_ = 0;  ///< Left in the fade that `drop_tail` began.
};

}  // namespace roomtone
