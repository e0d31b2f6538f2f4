#include "io/device/keeper.h"

#include <numbers>

#include <doctest/doctest.h>

#include "io/device/mock_driver.h"
#include "support/folder.h"
#include "support/near.h"
#include "support/pitch.h"

namespace roomtone::test {
namespace {

/// A keeper whose source is a tone in the rear left of quad.
struct Box {
    explicit Box(std::vector<Output> outputs = {quad_card}, DeviceSettings settings = {}, bool frozen = false)
        : keeper(std::move(settings), driver,
                 {std::bind_front(&Box::note, this), std::bind_front(&Box::note, this)}) {
        driver.outputs = std::move(outputs);
        driver.frozen = frozen;
        keeper.settle();
    }

    void run(double seconds) {
        const BlockSource source = [this](Block& block) {
            block = {};
            for (float& sample : block.speakers[rear_left]) {
                const double turns = static_cast<double>(frames++) * tone.hz / sample_rate + tone.phase;
                sample = static_cast<float>(tone.peak * std::sin(2 * std::numbers::pi * turns));
            }
        };
        for (const Seconds until = driver.now() + Seconds{seconds}; driver.now() < until;) {
            keeper.step(source);
        }
    }

    void note(const std::string& line) { log.push_back(line); }
    [[nodiscard]] double rendered_seconds() const { return static_cast<double>(frames) / sample_rate; }
    [[nodiscard]] Recording last_heard() const { return driver.sessions.back().heard(); }

    Sine tone;
    std::size_t frames = 0;
    std::vector<std::string> log;
    MockDriver driver;
    Keeper keeper;
};

TEST_CASE("a card that is there plays at once, one block ahead, and nothing is logged") {
    Box box;
    CHECK(box.keeper.state().playing);
    CHECK(box.keeper.state().name == "card (ALSA)");
    box.driver.underruns = 2;
    box.run(2);
    CHECK(box.rendered_seconds() == Near{2, 1.1 * block_time.count()});
    CHECK(box.last_heard().after(0.5).gain_db(200) == Near{0, 0.01});
    CHECK(box.keeper.state().underruns == 2);
    CHECK(box.log.empty());
}

TEST_CASE("a card that is away for ten minutes is logged twice, and time goes on") {
    Box box;
    box.run(1);
    box.driver.replace_outputs({});
    box.run(600);
    CHECK_FALSE(box.keeper.state().playing);
    CHECK(box.keeper.state().name.empty());
    CHECK(contains(box.keeper.state().why_not, "there is no output called \"card\""));
    CHECK(box.rendered_seconds() == Near{601, 0.02});
    CHECK(box.driver.launches == Near{30, 3});

    box.driver.outputs = {quad_card};
    box.run(1.2);
    CHECK(box.keeper.state().playing);
    CHECK(box.keeper.state().why_not.empty());
    CHECK(box.keeper.state().losses == 1);
    REQUIRE(box.log.size() == 2);
    CHECK(contains(box.log[0], "card (ALSA) failed: it has gone"));
    CHECK(box.log[1] == "the sound plays on card (ALSA) at 48000 Hz");
}

TEST_CASE("an output that comes with no sign is found at once after a loss, and within 30 s an hour later") {
    Box box;
    box.driver.gives_signs = false;
    for (const auto& [away, within] : {std::pair{2.0, 1.3}, {3'600.0, 30.3}}) {
        box.driver.replace_outputs({});
        box.run(away);
        REQUIRE_FALSE(box.keeper.state().playing);
        box.driver.outputs = {quad_card};
        box.run(within);
        CHECK(box.keeper.state().playing);
    }
}

TEST_CASE("the card behind PulseAudio is not taken for the default while that is frozen or restarts") {
    const Output pulse{"default", "ALSA", 2, 48'000, true, true};
    const Output behind{"default", "ALSA", 128, 48'000, true};
    Box restarted({pulse});
    restarted.driver.replace_outputs({behind, quad_card});
    restarted.run(5);
    CHECK(restarted.keeper.state().why_not == "the default output, PulseAudio, is away");
    restarted.driver.outputs = {pulse};
    restarted.run(0.5);
    CHECK(restarted.keeper.state().playing);

    Box frozen(std::vector<Output>{});
    frozen.driver.left_out = {"PulseAudio"};
    frozen.driver.outputs = {behind, quad_card};
    frozen.run(5);
    CHECK(frozen.keeper.state().why_not.starts_with("PulseAudio does not answer"));
    frozen.driver.left_out = {"JACK"};
    frozen.driver.outputs = {pulse};
    frozen.run(0.5);
    CHECK(frozen.keeper.state().playing);
}

TEST_CASE("a remark on the card's mixer is logged once") {
    Box box;
    box.driver.remark = "it is muted";
    for (int i = 0; i < 2; ++i) {
        box.driver.replace_outputs({quad_card});
        box.run(2);
    }
    CHECK(std::ranges::count(box.log, "it is muted") == 1);
}

TEST_CASE("the sound fades in when a card comes, with no click") {
    CHECK(worst_click_db([](const Sine& tone) {
              Box box(std::vector<Output>{});
              box.tone = tone;
              box.run(10);
              box.driver.outputs = {quad_card};
              box.run(2);
              const Recording heard = box.last_heard();
              CHECK(heard.gain_at(0.125) == Near{0.5, 0.05});
              CHECK(heard.gain_at(0.3) == Near{1, 0.01});
              return heard;
          }) < click_limit_db);
}

TEST_CASE("a named card that is absent is waited for, with one line that lists the choices") {
    Box box({quad_card}, {.name = "usb"});
    box.run(10);
    CHECK(box.keeper.layout().name == "quad");
    CHECK(box.driver.sessions.empty());
    REQUIRE(box.log.size() == 1);
    CHECK(contains(box.log[0], R"x(called "usb" (the choices are "card (ALSA)", "null"))x"));

    box.driver.outputs.push_back({"USB Audio", "ALSA", 4, 48'000});
    box.run(1.2);
    CHECK(box.keeper.state().name == "USB Audio (ALSA)");
}

TEST_CASE("the default that has played is waited for, under any card number, and no other is seized") {
    const Output television{"HDMI (hw:0,3)", "ALSA", 2, 48'000, true};
    Box box({{"USB Audio (hw:1,0)", "ALSA", 4, 48'000, true}});
    box.driver.replace_outputs({television});
    box.run(10);
    CHECK_FALSE(box.keeper.state().playing);
    box.driver.outputs.push_back({"USB Audio (hw:2,0)", "ALSA", 4, 48'000});
    box.run(1.2);
    CHECK(box.keeper.state().name == "USB Audio (hw:2,0) (ALSA)");
}

TEST_CASE("a frozen card is noticed, time goes on, and it fades in as soon as it thaws") {
    struct Freeze {
        double seconds;
        bool vouches;
        std::size_t openings;
    };
    for (const Freeze freeze : {Freeze{1, false, 1}, {30, false, 2}, {30, true, 1}, {400, true, 2}}) {
        CAPTURE(freeze.seconds);
        Box box;
        box.run(1);
        box.driver.frozen = true;
        box.driver.vouches_when_frozen = freeze.vouches;
        box.run(freeze.seconds);
        CHECK_FALSE(box.keeper.state().playing);
        CHECK(box.rendered_seconds() == Near{1 + freeze.seconds - 0.54, 0.05});

        const double thaw = freeze.openings == 1 ? box.driver.sessions.back().fed.seconds() : 0;
        box.driver.frozen = false;
        box.run(0.2);
        CHECK(box.keeper.state().playing);
        box.run(1);
        CHECK(box.driver.sessions.size() == freeze.openings);
        CHECK(box.last_heard().gain_at(thaw + 0.125) == Near{0.5, 0.05});
        CHECK(box.keeper.state().losses == 1);
        CHECK(box.log.size() == 2);
    }
}

TEST_CASE("a sound system that is frozen from the start holds the daemon up for three seconds") {
    Box box({quad_card}, {}, true);
    CHECK(box.driver.now() - MockDriver().now() == Seconds{3});
    box.run(25);
    CHECK(box.rendered_seconds() == Near{25, 0.02});
    box.driver.frozen = false;
    box.run(0.2);
    CHECK(box.keeper.state().playing);
    CHECK(box.keeper.state().losses == 0);
}

TEST_CASE("a card that keeps coming and going takes under ten lines, until it has settled") {
    Box box;
    const auto drop_out = [&] {
        box.driver.replace_outputs({quad_card});
        box.run(2);
    };
    for (int i = 0; i < 50; ++i) {
        drop_out();
    }
    CHECK(box.keeper.state().losses == 50);
    box.run(61);
    REQUIRE(box.log.size() == 8);
    CHECK(contains(box.log[6], "keeps coming and going"));
    drop_out();
    CHECK(box.log.size() == 10);
}

TEST_CASE(
    "from 48 kHz quad to 16 kHz mono to 44.1 kHz stereo, a tone in the rear keeps its pitch and level") {
    Box box;
    box.tone.hz = 1'000;
    for (const Output& card : {Output{"card", "ALSA", 1, 16'000}, Output{"card", "ALSA", 2, 44'100}}) {
        CAPTURE(card.rate);
        box.run(1);
        box.driver.replace_outputs({card});
        box.run(3);
        const Recording heard = box.last_heard();
        REQUIRE(heard.channels.size() == card.channels);
        CHECK(pitch_of(heard.channels[0], card.rate) == Near{1'000, 0.01});
        CHECK(heard.speakers({front_left}).after(0.5).rms_db() ==
              Near{amplitude_db(box.tone.peak) - 3.01, 0.05});
        CHECK(box.keeper.state().rate == card.rate);
        CHECK(contains(box.log.back(), "too few channels for quad"));
    }
    CHECK(box.keeper.layout().name == "quad");
}

TEST_CASE("with no layout given it is quad, unless the output lacks the rears or may drop them") {
    const auto usual = [](std::size_t channels) {
        return Box({{"card", "ALSA", channels, 48'000}}).keeper.layout().name;
    };
    CHECK(usual(1) == "mono");
    CHECK(usual(3) == "stereo");
    CHECK(usual(8) == "quad");
    CHECK(usual(128) == "stereo");

    const Output plug{"default", "ALSA", 128, 48'000};
    CHECK(Box({plug}, {.layout = quad_layout}).driver.sessions.back().order.routing.channels == 4);
    Box late(std::vector<Output>{});
    late.driver.outputs = {plug};
    late.run(3);
    CHECK(late.last_heard().speakers({front_left}).after(0.5).gain_db(200) == Near{0, 0.01});
}

TEST_CASE("a wish that the card cannot meet is said, and it plays all the same") {
    Box box({quad_card},
            {.layout = stereo_layout, .rate = 96'000, .buffer_frames = 512, .channel_map = {6, 7}});
    CHECK(box.keeper.state().playing);
    CHECK(box.driver.sessions.back().order.buffer_frames == 512);
    REQUIRE(box.log.size() == 1);
    CHECK(contains(box.log[0], "it lacks a channel of the channel map"));
    CHECK(contains(box.log[0], "it cannot run at 96000 Hz"));
}

TEST_CASE("a refusal of real-time priority is said once, with its cure") {
    Box box;
    box.driver.grants_real_time = false;
    box.run(1);
    box.driver.replace_outputs({quad_card});
    box.run(2);
    CHECK(std::ranges::count_if(
              box.log, [](const std::string& line) { return contains(line, "LimitRTPRIO=5"); }) == 1);
}

TEST_CASE("an output with no clock cannot make the engine race") {
    Box box;
    box.driver.block_period = {};
    box.run(20);
    CHECK(box.rendered_seconds() == Near{20.5, 0.5});
}

TEST_CASE("the null device keeps time, and leaves the sound system alone") {
    Box box({quad_card}, {.name = "null"});
    box.run(100);
    CHECK(box.rendered_seconds() == Near{100, 0.02});
    CHECK(box.keeper.state().name == "null");
    CHECK(box.driver.launches == 0);
    CHECK(box.log.empty());
}

}  // namespace
}  // namespace roomtone::test
