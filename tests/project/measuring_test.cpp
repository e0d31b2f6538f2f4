#include <algorithm>

#include <doctest/doctest.h>

#include "support/near.h"
#include "support/recording.h"

namespace roomtone::test {
namespace {

// The other tests are only as good as these instruments.

Recording starting_after_silence(Sine wave, double ramp_seconds) {
    Samples samples = sine(wave);
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const double since_start = static_cast<double>(i) / sample_rate - 0.1;
        samples[i] *= static_cast<float>(std::clamp(since_start / ramp_seconds, 0.0, 1.0));
    }
    return {{samples}};
}

TEST_CASE("the click test passes a 5 ms ramp, and fails a cut and silence") {
    CHECK(worst_click_db([](Sine wave) { return starting_after_silence(wave, 0.005); }) < click_limit_db);
    CHECK(worst_click_db([](Sine wave) { return starting_after_silence(wave, 1e-9); }) > -25);
    CHECK(Recording{{Samples(1'000)}}.click_db() > click_limit_db);
}

TEST_CASE("levels, phases and decays of known signals are measured exactly") {
    const Recording tone{{sine({.peak = 0.125, .phase = 0.1}), sine({.hz = 220})}};
    CHECK(tone.gain_db(200) == Near{-6.02, 0.01});
    CHECK(tone.gain_db(240) < -100);
    CHECK(tone.phase_of(200) == Near{0.1, 1e-4});

    Samples tail = noise(3);
    CHECK(Recording{{tail}}.rms_db() == Near{-20, 0.05});
    for (std::size_t i = 0; i < tail.size(); ++i) {
        tail[i] *= std::pow(1e-3F, static_cast<float>(i) / sample_rate / 2);
    }
    CHECK(Recording{{tail}}.decay_seconds() == Near{2, 0.04});
}

}  // namespace
}  // namespace roomtone::test
