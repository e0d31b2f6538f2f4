#include <algorithm>
#include <cmath>
#include <numeric>
#include <string>

#include <doctest/doctest.h>

#include "bank/made_texture.h"
#include "bank/textures/resonators.h"
#include "bank/textures/vehicles.h"
#include "support/near.h"

namespace roomtone::test {
namespace {

/// The share of the power that lies between two frequencies.
double share(const Recording& sound, double low, double high) {
    return std::pow(10, (sound.above(low).below(high).rms_db() - sound.rms_db()) / 10);
}

/// The first channel's amplitude, as the RMS of each `window` seconds.
Samples envelope(const Recording& sound, double window) {
    Samples levels;
    const std::size_t frames = bank::frames_in(window);
    for (std::span<const float> rest = sound.channels.front(); rest.size() >= frames;
         rest = rest.subspan(frames)) {
        const auto part = rest.first(frames);
        levels.push_back(std::sqrt(std::inner_product(part.begin(), part.end(), part.begin(), 0.0F)));
    }
    return levels;
}

/// How far the loud windows stand above the quiet ones, leaving out a twentieth at each end.
double swing_db(const Recording& sound, double window) {
    Samples levels = envelope(sound, window);
    std::ranges::sort(levels);
    const std::size_t margin = levels.size() / 20;
    return amplitude_db(levels[levels.size() - 1 - margin]) - amplitude_db(levels[margin]);
}

struct Repetition {
    double hz = 0;
    double strength = 0;  ///< From 0, for noise, to 1.
};

/// The peak of the autocorrelation between two frequencies, for values that come `rate` a second.
Repetition repetition(Samples values, double rate, double low, double high) {
    const float mean =
        std::accumulate(values.begin(), values.end(), 0.0F) / static_cast<float>(values.size());
    std::ranges::for_each(values, [&](float& value) { value -= mean; });
    const auto product = [&](std::ptrdiff_t lag) {
        return std::inner_product(values.begin() + lag, values.end(), values.begin(), 0.0);
    };
    const double energy = product(0);
    Repetition best;
    for (auto lag = std::lround(rate / high); lag <= std::lround(rate / low); ++lag) {
        if (const double strength = product(lag) / energy; strength > best.strength) {
            best = {rate / static_cast<double>(lag), strength};
        }
    }
    return best;
}

Repetition pulse_of(const Recording& sound, double low, double high) {
    return repetition(envelope(sound, 0.002), 500, low, high);
}

Repetition pitch_of(const Recording& sound, double low, double high) {
    return repetition(sound.channels.front(), sample_rate, low, high);
}

Recording loudest_moment(const Recording& sound) {
    constexpr double window = 0.04;
    const Samples levels = envelope(sound, window);
    const double start = window * static_cast<double>(std::ranges::max_element(levels) - levels.begin());
    return sound.between(start, start + window);
}

/// The median of a measure over several variations of a one-shot.
double typical(std::string_view name, const auto& measure) {
    std::array<double, 7> values{};
    std::uint64_t seed = 0;
    std::ranges::generate(values, [&] { return measure(made_texture(name, 3, ++seed)); });
    std::ranges::sort(values);
    return values[values.size() / 2];
}

TEST_CASE("each texture lies where its source does in the spectrum") {
    struct Band {
        std::string texture;
        double low;
        double high;
        double least_share;
    };
    for (const Band& band : std::initializer_list<Band>{
             {"city", 20, 500, 0.6},
             {"park", 1800, 8000, 0.45},
             {"rooftop", 20, 500, 0.7},
             {"pedestrians_small", 400, 3000, 0.8},
             {"pedestrians_large", 400, 3000, 0.8},
             {"infected_small", 40, 1000, 0.5},
             {"infected_large", 40, 1000, 0.5},
             {"traffic_idle", 20, 400, 0.35},
             {"traffic_panic", 400, 4000, 0.4},
             {"fountain", 500, 8000, 0.7},
             {"rain", 4000, 20'000, 0.35},
             {"rain_roof", 150, 4000, 0.75},
             {"underwater", 20, 900, 0.95},
             {"restaurant", 100, 1500, 0.75},
             {"wind", 20, 400, 0.75},
             {"wind_thin", 500, 3000, 0.7},
             {"desert", 3000, 16'000, 0.015},
             {"prairie", 4000, 14'000, 0.2},
             {"forest", 1500, 8000, 0.75},
             {"night", 3300, 5800, 0.75},
             {"frogs", 900, 3500, 0.55},
             {"bird", 1500, 8000, 0.95},
             {"skid", 650, 1600, 0.6},
             {"thunder", 20, 800, 0.75},
         }) {
        CAPTURE(band.texture);
        CHECK(share(made_texture(band.texture, 2), band.low, band.high) > band.least_share);
    }
}

TEST_CASE("the city and the machine room hum at the pitch of the mains") {
    for (const auto& [name, hz] : {std::pair{"city", 120.0}, {"machine_room", 100.0}}) {
        const Recording first = made_texture(name, 6).speakers({front_left});
        CHECK(first.gain_db(hz) > std::max(first.gain_db(hz - 7), first.gain_db(hz + 7)) + 12);
    }
}

TEST_CASE("a wind comes in gusts, and is brighter in a gust than in a lull") {
    const Recording wind = made_texture("wind", 16);
    CHECK(swing_db(wind, 0.5) > 5);
    CHECK(swing_db(wind.above(600), 0.5) > swing_db(wind.below(250), 0.5) + 2);
}

TEST_CASE("water is made of drops, and so is more uneven than noise") {
    const double smooth = swing_db(Recording{{noise(2)}}.above(2000), 0.004);
    for (const std::string name : {"rain", "rain_roof", "fountain"}) {
        CAPTURE(name);
        CHECK(swing_db(made_texture(name, 2).above(2000), 0.004) > smooth + 4);
    }
}

TEST_CASE("drips, cutlery and birds stand out from what lies between them") {
    for (const std::string name : {"cave", "restaurant", "forest"}) {
        CAPTURE(name);
        CHECK(swing_db(made_texture(name, 6).above(1500), 0.02) > 12);
    }
}

TEST_CASE("a bubble rings at its Minnaert frequency") {
    for (const double radius_mm : {2.0, 8.0}) {
        const double hz = 3260 / radius_mm;
        CHECK(pitch_of({{bank::bubble(radius_mm, 0)}}, 0.6 * hz, 2 * hz).hz == Near{hz, 0.03 * hz});
    }
}

TEST_CASE("crickets, frogs and the compressor each keep their own pulse") {
    CHECK(pulse_of(made_texture("night", 6).above(3000), 28, 55).strength > 0.3);
    CHECK(pulse_of(made_texture("frogs", 6).above(1500), 55, 135).strength > 0.3);
    CHECK(pulse_of(made_texture("machine_room", 8.4).below(75), 1.5, 4).hz == Near{1 / 0.42, 0.05});
}

TEST_CASE("the engine fires fifty times a second, as four cylinders do at 1,500 rpm") {
    const Repetition firing = pitch_of(made_texture("engine", 0.8), 35, 70);
    CHECK(firing.hz == Near{50, 1.5});
    CHECK(firing.strength > 0.6);
}

TEST_CASE("a car is loudest as it passes, and falls in pitch") {
    Random random(1, "car");
    const Recording car{{bank::passing_car(random)}};
    const auto around = [&](double progress) {
        return car.between(progress * car.seconds() - 0.15, progress * car.seconds() + 0.15);
    };
    CHECK(around(0.5).rms_db() > std::max(around(0.2).rms_db(), around(0.8).rms_db()) + 5);
    const double coming = pitch_of(around(0.3).below(400), 45, 92).hz;
    const double going = pitch_of(around(0.7).below(400), 0.8 * coming, 1.2 * coming).hz;
    CHECK(going / coming == Near{0.94, 0.04});
}

TEST_CASE("horns and birds are tones") {
    for (const std::string name : {"horn", "honk", "bird"}) {
        CAPTURE(name);
        const auto tonality = [](const Recording& clip) {
            return pitch_of(loudest_moment(clip), 70, 4000).strength;
        };
        // A chord repeats less exactly than one note does, and noise reaches about 0.1.
        CHECK(typical(name, tonality) > 0.5);
    }
}

TEST_CASE("talk comes in syllables, panic is higher and brighter, and the infected are rough") {
    const auto swing = [](const Recording& clip) {
        return swing_db(clip.between(0.1, clip.seconds() - 0.25), 0.02);
    };
    CHECK(typical("voice_idle", swing) > 15);

    const auto bass = [](const Recording& clip) { return share(clip, 60, 280); };
    CHECK(typical("voice_idle", bass) > 0.1);
    CHECK(typical("voice_panic", bass) < 0.02);

    const auto clarity = [](const Recording& clip) {
        return pitch_of(loudest_moment(clip), 80, 280).strength;
    };
    CHECK(typical("voice_idle", clarity) > 0.7);
    CHECK(typical("voice_infected", clarity) < 0.55);
}

TEST_CASE("a gunshot is at its loudest at once, and leaves an echo") {
    const Recording shot = made_texture("gunshot", 2);
    CHECK(shot.between(0, 0.005).peak_db() > shot.peak_db() - 3);
    CHECK(shot.between(0, 0.05).rms_db() - shot.between(0.6, 0.8).rms_db() == Near{32, 10});
}

TEST_CASE("thunder rolls for seconds, and darkens as it goes") {
    const Recording thunder = made_texture("thunder", 11);
    const Recording clap = thunder.between(0, 2);
    const Recording roll = thunder.between(4, 6);
    CHECK(clap.rms_db() - roll.rms_db() == Near{13, 11});
    CHECK(share(roll, 700, 8000) < share(clap, 700, 8000) / 2);
}

}  // namespace
}  // namespace roomtone::test
