#include "core/dsp/limiter.h"

#include <span>

#include <doctest/doctest.h>

#include "processed.h"
#include "support/near.h"

namespace roomtone::test {
namespace {

Recording limit(const Channels& input) {
    return processed(Limiter(input.size()), input);
}

/// Quiet, and then suddenly `gain` times as loud.
Samples bursting(Samples samples, float gain) {
    std::ranges::for_each(std::span(samples).subspan(10'007, 20'000), [&](float& sample) { sample *= gain; });
    return samples;
}

TEST_CASE("the limiter holds -1 dBTP, however hard it is driven") {
    for (const float gain : {5.0F, 40.0F, 1e4F}) {
        CAPTURE(gain);
        for (const Samples& material :
             {noise(1), sine({.hz = 30}), sine({.hz = 12'000, .phase = 0.125}), sine({.hz = 19'000})}) {
            const double peak = true_peak_db(limit({bursting(material, gain)}).channels[0]);
            CHECK(peak <= -1);
            CHECK(peak > -3);
        }
    }
}

TEST_CASE("below -2 dBTP the limiter changes no sample") {
    for (const double hz : {50.0, 997.0, 12'000.0, 17'001.0}) {
        Samples input = sine({.hz = hz, .peak = to_gain({-2.001}).value});
        // An abrupt start would overshoot.
        for (std::size_t i = 0; i < 1'000; ++i) {
            input[i] *= static_cast<float>(i) / 1'000;
        }
        const Samples output = limit({input}).channels[0];
        CAPTURE(hz);
        CHECK(std::equal(output.begin() + Limiter::delay_frames, output.end(), input.begin()));
    }
}

TEST_CASE("the limiter turns all speakers down together") {
    const Recording heard = limit({sine({.peak = 4}), sine({.hz = 300, .peak = 0.4})}).between(0.4, 0.9);
    CHECK(heard.gain_db(200) - heard.gain_db(300) == Near{20, 0.05});
}

TEST_CASE("the limiter's attack and release do not click") {
    const auto swell = [](Sine wave) {
        Samples swelling = sine(wave);
        for (std::size_t i = 0; i < swelling.size(); ++i) {
            const float from_middle = std::abs(static_cast<float>(i) - 20'000);
            const float along = std::clamp((5'000 - from_middle) / 480, 0.0F, 1.0F);
            swelling[i] *= 1 + 30 * along * along * (3 - 2 * along);
        }
        return limit({swelling});
    };
    CHECK(worst_click_db(swell, 0.1) < click_limit_db);
}

}  // namespace
}  // namespace roomtone::test
