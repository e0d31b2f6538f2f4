#include "core/dsp/reverb.h"

#include <memory>
#include <numeric>

#include <doctest/doctest.h>

#include "support/near.h"
#include "support/recording.h"

namespace roomtone::test {
namespace {

Bands<Seconds> in_all_bands(double decay) {
    return {Seconds{decay}, Seconds{decay}, Seconds{decay}};
}

/// The reverb alone. `decay_at` takes the block's number.
Recording reverberate(Samples send, double seconds, const auto& decay_at) {
    send.resize(std::lround(seconds * sample_rate) + block_frames);
    const auto reverb = std::make_unique<Reverb>(quad_layout);
    Recording wet{Channels(4)};
    for (std::size_t block = 0; block < send.size() / block_frames; ++block) {
        Channel input;
        std::copy_n(&send[block * block_frames], block_frames, input.begin());
        Block out;
        reverb->process(input, {.decay = decay_at(block), .time = block_time * static_cast<double>(block)},
                        out);
        wet.append(out);
    }
    return wet;
}

TEST_CASE("the reverb decays in the time that it is given") {
    for (const double decay : {0.5, 1.0, 3.0, 10.0}) {
        const Recording tail = reverberate({1}, decay * 1.2, [&](auto) { return in_all_bands(decay); });
        CHECK(tail.above(500).below(2'000).decay_seconds() == Near{decay, decay * 0.05});
    }
}

TEST_CASE("each band of the reverb has its own decay") {
    const Recording tail =
        reverberate({1}, 4, [](auto) { return Bands<Seconds>{Seconds{3}, Seconds{2}, Seconds{0.7}}; });
    CHECK(tail.below(100).decay_seconds() == Near{3, 0.3});
    CHECK(tail.above(800).below(1'250).decay_seconds() == Near{2, 0.15});
    CHECK(tail.above(7'000).below(9'000).decay_seconds() == Near{0.7, 0.1});
}

TEST_CASE("the reverb's level does not depend on its decay") {
    for (const double decay : {0.2, 1.0, 4.0}) {
        CAPTURE(decay);
        CHECK(reverberate(noise(4), 4, [&](auto) { return in_all_bands(decay); }).between(2, 4).rms_db() ==
              Near{-20, 2});
    }
}

TEST_CASE("the four speakers get equal and uncorrelated tails") {
    const Recording wet = reverberate(noise(3), 3, [](auto) { return in_all_bands(1.5); }).between(1, 3);
    const auto product = [&](std::size_t a, std::size_t b) {
        return std::inner_product(wet.channels[a].begin(), wet.channels[a].end(), wet.channels[b].begin(),
                                  0.0);
    };
    for (std::size_t a = 0; a < 4; ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            CHECK(power_db(product(a, a) / product(b, b)) == Near{0, 1});
            CHECK(std::abs(product(a, b)) / product(a, a) < 0.15);
        }
    }
}

TEST_CASE("a decay that jumps does not click") {
    CHECK(worst_click_db(
              [](Sine wave) {
                  wave.seconds = 2.5;
                  return reverberate(sine(wave), 2.4, [](std::size_t block) {
                      return in_all_bands(block < 300 || block > 380 ? 0.2 : 12);
                  });
              },
              1.2) < click_limit_db);
}

TEST_CASE("a tail ends in exact silence") {
    const Recording tail = reverberate({1}, 4, [](auto) { return in_all_bands(1); });
    REQUIRE(tail.peak_db() > -60);
    CHECK(tail.after(3).peak_db() == silence_db);
}

}  // namespace
}  // namespace roomtone::test
