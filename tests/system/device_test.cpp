#include <algorithm>
#include <csignal>

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "support/jack_server.h"
#include "support/pitch.h"
#include "support/project.h"
#include "support/pulse_server.h"
#include "support/venue.h"

namespace roomtone::test {
namespace {

/// 1 kHz, from the rear left alone.
struct RearTone : Studio {
    RearTone() : Studio("bed.a.file = 'a.wav'") {
        const Samples silence(sample_rate);
        sound("a.wav", {silence, silence, sine({.hz = 1'000}), silence});
    }
};

/// A tone in the last speaker on the left, 6 dB under the file's level.
void check_tweaked_tone(const Venue& venue, const SoundServer& server, const SoundServer::Format& format) {
    CAPTURE(format.rate);
    venue.await_sound();
    const Recording heard = server.capture(1);
    const Samples& tone = heard.channels[format.channels == 4 ? 2 : 0];
    CHECK(pitch_of(tone, format.rate) == Near{1'000, 1});
    CHECK(Recording{{tone}}.peak_db() == Near{amplitude_db(Sine{}.peak) - 6, 1});
}

void check_outages(SoundServer& server) {
    server.end(SIGTERM);
    const RearTone studio;
    Venue venue(studio, server);
    CHECK(contains(venue.daemon().err(), "the choices are \"null\""));
    venue.set("bed.a.gain_db", "-6");
    venue.let_play(0.1);

    server.start({4, 96'000});
    check_tweaked_tone(venue, server, {4, 96'000});

    server.signal(SIGSTOP);
    venue.await_silence();
    venue.let_play(2);
    server.signal(SIGCONT);
    check_tweaked_tone(venue, server, {4, 96'000});

    server.end(SIGKILL);
    venue.await_silence();
    server.start({4, 44'100});
    check_tweaked_tone(venue, server, {4, 44'100});
    CHECK(venue.daemon().stop() == 0);
}

TEST_CASE("sound and tweaks come back after JACK starts late, freezes, and is killed") {
    if (!JackServer::skip_if_absent()) {
        JackServer jack;
        check_outages(jack);
    }
}

TEST_CASE("sound and tweaks come back after PulseAudio starts late, freezes, and is killed") {
    if (!PulseServer::skip_if_absent()) {
        PulseServer pulse;
        check_outages(pulse);
    }
}

TEST_CASE("a quad daemon is still heard when its server comes back as 16 kHz mono") {
    if (JackServer::skip_if_absent()) {
        return;
    }
    JackServer jack;
    const RearTone studio;
    Venue venue(studio, jack, {"--layout", "quad"});
    venue.set("bed.a.gain_db", "-6");
    jack.end(SIGTERM);
    venue.await_silence();
    jack.start({1, 16'000});
    check_tweaked_tone(venue, jack, {1, 16'000});
    CHECK(contains(venue.daemon().err(),
                   "at 16000 Hz; it has too few channels for quad, which is folded down to mono"));
    CHECK(venue.daemon().stop() == 0);
}

TEST_CASE("on a stereo sink of PulseAudio it plays stereo, with the rears at their full level") {
    if (PulseServer::skip_if_absent()) {
        return;
    }
    const PulseServer pulse({2, 16'000});
    const RearTone studio;
    Venue venue(studio, pulse, {"--rate", "16000", "--buffer", "1024"});
    venue.set("bed.a.gain_db", "-6");
    check_tweaked_tone(venue, pulse, {2, 16'000});
    CHECK(venue.daemon().status().layout == "stereo");
    CHECK(venue.daemon().stop() == 0);
}

/// Each channel of a capture has the same of eight tones as that channel of a render.
template <typename Server>
void check_layouts() {
    if (Server::skip_if_absent()) {
        return;
    }
    Studio studio("bed.a.file = 'a.wav'");
    studio.sound("a.wav", numbered_channels(8));
    for (const Layout& layout : all_layouts) {
        CAPTURE(layout.name);
        const Recording rendered = studio.render(standing(), 2, {.layout = layout}).after(1);
        REQUIRE(rendered.rms_db() > -30);
        const Server server({.channels = layout.speakers});
        Venue venue(studio, server, {"--layout", std::string(layout.name)});
        venue.await_sound();
        const auto is_as_rendered = [&](const Recording& heard) {
            for (std::size_t i = 0; i < 8 * layout.speakers; ++i) {
                const auto level = [i](const Recording& of) {
                    return std::max(Recording{{of.channels[i / 8]}}.channel_db(i % 8 + 1), -60.0);
                };
                if (level(heard) != Near{level(rendered), 0.2}) {
                    return false;
                }
            }
            return true;
        };
        // A busy machine can leave a gap in a capture.
        CHECK(eventually([&] { return is_as_rendered(server.capture(1)); }));
        CHECK(venue.daemon().stop() == 0);
    }
}

TEST_CASE("each layout's channels come out of JACK in their places") {
    check_layouts<JackServer>();
}

TEST_CASE("each layout's channels come out of PulseAudio in their places") {
    check_layouts<PulseServer>();
}

/// `captured_as` is where each of the device's channels is in a capture.
template <typename Server>
void check_channel_map(const std::vector<std::size_t>& captured_as) {
    if (Server::skip_if_absent()) {
        return;
    }
    Studio studio("bed.a.file = 'a.wav'\nbed.bass.file = 'bass.wav'");
    studio.sound("a.wav", numbered_channels(4)).tone("bass.wav", 20);
    const std::string machine = studio.write("room.toml", R"(
        layout = "quad"
        subwoofer.crossover_hz = 40
        speaker.front_left.channel = 6
        speaker.front_right.channel = 3
        speaker.rear_left.channel = 1
        speaker.rear_right.channel = 5
        speaker.lfe.channel = 2)");
    const Server server({.channels = captured_as.size()});
    Venue venue(studio, server, {"--machine", machine});
    venue.await_sound();
    CHECK(eventually([&] {
        const Recording heard = server.capture(1);
        const auto at = [&](std::size_t channel) {
            return Recording{{heard.channels[captured_as[channel - 1]]}};
        };
        const double corners =
            std::min({at(6).channel_db(1), at(3).channel_db(2), at(1).channel_db(3), at(5).channel_db(4)});
        double unnamed = at(4).rms_db();
        for (std::size_t channel = 7; channel <= captured_as.size(); ++channel) {
            unnamed = std::max(unnamed, at(channel).rms_db());
        }
        return corners > -1 && unnamed < -80 && at(2).gain_db(20, 1) > at(6).gain_db(20, 1) + 20;
    }));
    CHECK(venue.daemon().stop() == 0);
}

TEST_CASE("a channel map puts quad and a subwoofer on the channels named, and on no others") {
    check_channel_map<JackServer>({0, 1, 2, 3, 4, 5});
    check_channel_map<PulseServer>({0, 1, 4, 5, 2, 3, 6, 7});
}

bool is_running(int pid) {
    const std::string status = contents_of(fmt::format("/proc/{}/status", pid));
    return !status.empty() && !contains(status, "zombie");
}

TEST_CASE("with a frozen server the daemon leaves no process behind, and devices says so") {
    if (PulseServer::skip_if_absent()) {
        return;
    }
    const PulseServer pulse;
    const Outcome listed = run({built("roomtone"), "devices"}, pulse.environment());
    CHECK(listed.out ==
          "NAME  HOST API  CHANNELS    RATE\n"
          "room  ALSA             4   44100  default\n");
    CHECK(listed.err == "");

    const RearTone studio;
    Venue stopped(studio, pulse);
    Venue killed(studio, pulse);
    stopped.await_sound();
    killed.await_sound();
    const int stopped_driver = stopped.driver_pid();
    const int killed_driver = killed.driver_pid();
    REQUIRE(is_running(killed_driver));

    pulse.signal(SIGSTOP);
    killed.daemon().signal(SIGKILL);
    CHECK(stopped.daemon().stop() == 0);
    CHECK(eventually([&] { return !is_running(stopped_driver) && !is_running(killed_driver); }));

    const Outcome unanswered = run({built("roomtone"), "devices"}, pulse.environment());
    CHECK(contains(unanswered.out, "There are no outputs"));
    CHECK(contains(unanswered.err, "PulseAudio does not answer"));
}

/// The environment of `server`, but with the way to `other` that `variable` gives.
std::vector<std::string> leading_to_both(const SoundServer& server, const SoundServer& other,
                                         const std::string& variable) {
    const auto sets_it = [&](const std::string& setting) { return setting.starts_with(variable + '='); };
    std::vector<std::string> environment = server.environment();
    *std::ranges::find_if(environment, sets_it) = *std::ranges::find_if(other.environment(), sets_it);
    return environment;
}

TEST_CASE("one frozen sound server does not keep the other from playing") {
    if (PulseServer::skip_if_absent() || JackServer::skip_if_absent()) {
        return;
    }
    const PulseServer pulse;
    const JackServer jack;
    const auto environment = leading_to_both(pulse, jack, "JACK_DEFAULT_SERVER");
    const auto check_past = [&](const SoundServer& frozen, const SoundServer& running) {
        frozen.signal(SIGSTOP);
        const Outcome played = run(
            {built("roomtone"), "speakers", "front_left", "--seconds", "0.1", "--device", running.device()},
            environment);
        frozen.signal(SIGCONT);
        return contains(played.out, "front_left");
    };
    // On a busy machine, `speakers` may give up before the outputs are listed.
    CHECK(eventually([&] { return check_past(pulse, jack); }));
    CHECK(eventually([&] { return check_past(jack, pulse); }));
}

}  // namespace
}  // namespace roomtone::test
