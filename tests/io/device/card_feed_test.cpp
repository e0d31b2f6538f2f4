#include <doctest/doctest.h>

#include "io/device/mock_driver.h"
#include "support/near.h"
#include "support/pitch.h"

namespace roomtone::test {
namespace {

const Output alsa{"card", "ALSA", 8};
const Output jack{"system", "JACK Audio Connection Kit", 8};

/// For each of the card's channels, the engine's that it plays, or -1 for silence.
std::vector<int> wiring(const Layout& layout, const Output& output,
                        const std::vector<std::size_t>& map = {}) {
    Channels marked;
    for (std::size_t i = 1; i <= layout.speakers; ++i) {
        marked.push_back({static_cast<float>(i)});
    }
    std::vector<int> sources;
    for (const Samples& channel :
         through_feed(route(layout, map, output), sample_rate, 1, source_of(marked)).channels) {
        sources.push_back(static_cast<int>(channel[0]) - 1);
    }
    return sources;
}

/// Mono, through a card of that rate.
Recording converted(const Samples& samples, int rate) {
    return through_feed(route(mono_layout, {}, alsa), rate, samples.size() * rate / sample_rate,
                        source_of({samples}));
}

TEST_CASE("ALSA has the rears before the centre, and JACK has WAV's order") {
    CHECK(wiring(stereo_layout, alsa) == std::vector{0, 1});
    CHECK(wiring(quad_layout, alsa) == std::vector{0, 1, 2, 3});
    CHECK(wiring(five_one_layout, alsa) == std::vector{0, 1, 4, 5, 2, 3});
    CHECK(wiring(seven_one_layout, alsa) == std::vector{0, 1, 4, 5, 2, 3, 6, 7});
    CHECK(wiring(five_one_layout, jack) == std::vector{0, 1, 2, 3, 4, 5});
    CHECK(wiring(seven_one_layout, jack) == std::vector{0, 1, 2, 3, 4, 5, 6, 7});
}

TEST_CASE("a channel map takes the place of the host API's order, where the card has its channels") {
    CHECK(wiring(quad_layout, alsa, {6, 1, 0, 4}) == std::vector{2, 1, -1, -1, 3, -1, 0});
    CHECK(wiring(quad_layout, alsa, {8, 1, 0, 4}) == std::vector{0, 1, 2, 3});
}

TEST_CASE("a card's own wiring takes the place of ALSA's order, but not of a channel map") {
    const std::vector<std::optional<Role>> usb{Role::front_left, Role::front_right, Role::centre,
                                               Role::lfe,        Role::rear_left,   Role::rear_right};
    using Places = std::array<std::size_t, max_speakers>;
    CHECK(rewired(route(five_one_layout, {}, alsa), usb).places == Places{0, 1, 2, 3, 4, 5});
    const Routing quad = rewired(route(quad_layout, {}, alsa), usb);
    CHECK(quad.places == Places{0, 1, 4, 5});
    CHECK(quad.channels == 6);

    const std::vector<std::size_t> map{3, 2, 1, 0};
    CHECK(rewired(route(quad_layout, map, alsa), usb).places == Places{3, 2, 1, 0});
    CHECK(rewired(route(quad_layout, {}, alsa), std::span(usb).first(4)).places == Places{0, 1, 2, 3});
    CHECK(rewired(route(quad_layout, {}, alsa), {}).channels == 4);
}

TEST_CASE("a fold-down keeps the power and the side of every speaker") {
    for (const std::size_t channels : {1, 2, 3, 4, 6}) {
        CAPTURE(channels);
        const Routing routing = route(seven_one_layout, {}, {"system", jack.host_api, channels});
        const Recording heard = through_feed(routing, sample_rate, 24'000, source_of(numbered_channels(8)));
        for (const std::size_t source : {1, 2, 3, 4, 5, 6, 7, 8}) {
            CHECK(heard.channel_db(source) == Near{0, 0.05});
        }
        if (channels == 2) {
            CHECK(heard.speakers({front_left}).channel_db(5) == Near{0, 0.05});
            CHECK(heard.speakers({front_right}).channel_db(8) == Near{0, 0.05});
        }
    }
}

TEST_CASE("at 48 kHz no sample changes or is late, and at no rate does the buffer's size matter") {
    const Channels quad{noise(0.3, 1), noise(0.3, 2), noise(0.3, 3), noise(0.3, 4)};
    const Routing routing = route(quad_layout, {}, alsa);
    const Recording slower = through_feed(routing, 44'100, 12'000, source_of(quad));
    REQUIRE(slower.rms_db() > -20);
    for (const std::size_t buffer : {1, 64, 256, 1'000, 8'192}) {
        CAPTURE(buffer);
        CHECK(through_feed(routing, sample_rate, quad[0].size(), source_of(quad), buffer) == Recording{quad});
        CHECK(through_feed(routing, 44'100, 12'000, source_of(quad), buffer) == slower);
    }
}

TEST_CASE("at any rate a tone keeps its pitch, its level and its decay") {
    Samples dying = sine({.hz = 1'000, .seconds = 2});
    for (std::size_t i = 0; i < dying.size(); ++i) {
        dying[i] *= to_gain({-60.0 * static_cast<double>(i) / sample_rate}).value;
    }
    for (const int rate : {8'000, 16'000, 22'050, 44'100, 96'000, 192'000}) {
        CAPTURE(rate);
        const double stretch = static_cast<double>(rate) / sample_rate;
        const Recording heard = converted(sine({.hz = 1'000}), rate).after(0.2 * stretch);
        CHECK(pitch_of(heard.channels[0], rate) == Near{1'000, 0.01});
        CHECK(heard.gain_db(1'000 / stretch) == Near{0, 0.02});
        CHECK(converted(dying, rate).decay_seconds() / stretch == Near{1, 0.01});
    }
}

TEST_CASE("what a slow card cannot play is removed, not folded back") {
    CHECK(converted(sine({.hz = 6'000}), 16'000).after(0.1).rms_db() > -15.2);
    CHECK(converted(sine({.hz = 9'000}), 16'000).after(0.1).rms_db() < -100);
}

TEST_CASE("neither a fold-down nor a change of rate passes full scale") {
    // Without its harmonics, this square wave at -1 dB peaks at +1.1 dB.
    Samples square = sine({.hz = 3'000, .phase = 1.0 / 32});
    std::ranges::for_each(square, [](float& sample) { sample = std::copysign(0.89F, sample); });
    for (const std::size_t channels : {1, 2, 4}) {
        for (const int rate : {16'000, 44'100, 96'000}) {
            CAPTURE(channels);
            CAPTURE(rate);
            const Routing routing = route(quad_layout, {}, {"card", "ALSA", channels});
            CHECK(through_feed(routing, rate, rate / 4, source_of(Channels(4, square))).peak_db() ==
                  Near{-2, 1});
        }
    }
}

}  // namespace
}  // namespace roomtone::test
