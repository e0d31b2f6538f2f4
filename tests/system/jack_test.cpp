#include <algorithm>
#include <thread>

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "support/daemon.h"
#include "support/jack_server.h"
#include "support/project.h"
#include "support/studio.h"

namespace roomtone::test {
namespace {

enum class Transport : std::uint8_t { udp, tcp };

/// What JACK hears while a game keeps sending one snapshot.
Recording capture_while_sending(const JackServer& jack, const Daemon& daemon, Transport transport,
                                const std::string& message, int seconds = 1) {
    const std::jthread game([&](const std::stop_token& stop) {
        for (Link link(daemon); !stop.stop_requested();
             std::this_thread::sleep_for(std::chrono::milliseconds(16))) {
            if (transport == Transport::udp) {
                link.send_datagram(encode(message));
            } else {
                link.send_message(message);
            }
        }
    });
    REQUIRE(eventually([&] { return daemon.status().state == "playing"; }));
    const double began = daemon.status().time;
    REQUIRE(eventually([&] { return daemon.status().time > began + 0.2; }));
    return jack.capture(seconds);
}

void check_city_through_jack(Transport transport, int period) {
    Studio city;
    const JackServer jack(period);
    Daemon daemon(city.numbered_city().scene(), {"--device", "JACK"}, jack.environment());
    CHECK(daemon.status().layout == "quad");
    CHECK(jack.capture(1).peak_db() == silence_db);

    const Recording heard =
        capture_while_sending(jack, daemon, transport, snapshot({listener({0, 150, 0}), R"("populations": [
        {"kind": "pedestrian", "state": "panic", "offsets": [-4, -4, 0], "counts": [10]},
        {"kind": "infected", "offsets": [4, 4, 0], "counts": [40]}])"}));
    for (const Speaker speaker : {front_left, front_right, rear_left, rear_right}) {
        CHECK(heard.speakers({speaker}).channel_db(speaker + 1) == Near{-3.01, 0.1});
        CHECK(heard.channel_db(speaker + 1) == Near{-3.01, 0.1});
    }
    CHECK(heard.left().channel_db(5) == Near{-3.01, 0.1});
    CHECK(heard.right().channel_db(6) == Near{-3.01, 0.1});
    CHECK(heard.speakers({rear_left}).channel_db(9) == Near{0, 0.1});
    CHECK(heard.speakers({front_right}).channel_db(14) > heard.speakers({rear_right}).channel_db(14) + 15);
    for (const std::size_t silent : {7, 8, 10, 11, 12, 15, 16, 17, 18}) {
        CHECK(heard.channel_db(silent) < -60);
    }
    CHECK(daemon.stop() == 0);
}

TEST_CASE("snapshots over UDP put the right stems in the right speakers of a JACK server") {
    if (!JackServer::skip_if_absent()) {
        check_city_through_jack(Transport::udp, 256);
    }
}

TEST_CASE("snapshots over TCP put the right stems in the right speakers of a JACK server") {
    if (!JackServer::skip_if_absent()) {
        check_city_through_jack(Transport::tcp, 1'024);
    }
}

TEST_CASE("real field recordings come out of JACK as they are rendered") {
    const std::filesystem::path recordings = in_project("../shared/data/recordings");
    if (JackServer::skip_if_absent() ||
        skip_without(std::filesystem::exists(recordings), "the field recordings in ../shared")) {
        return;
    }
    std::string scene = fmt::format("world.sounds = '{}'\n", recordings.string());
    for (const char* const name : {"birds", "city", "coffee-shop", "rain", "storm", "summer-night", "wind"}) {
        scene += fmt::format("bed.{0} = {{ file = '{0}.ogg', gain_db = -9 }}\n", name);
    }
    Studio studio(scene);
    const JackServer jack;
    Daemon daemon(studio.scene(), {"--device", "JACK"}, jack.environment());
    const Recording heard = capture_while_sending(jack, daemon, Transport::udp, snapshot(), 2);
    CHECK(daemon.status().stems == 7);
    REQUIRE(heard.rms_db() > -45);

    // The capture began at some unknown moment of the render.
    const Take rendered = studio.render(standing(), daemon.status().time + 1);
    for (std::size_t speaker = 0; speaker < 4; ++speaker) {
        const auto alike = [](float a, float b) { return std::abs(a - b) < 1e-6; };
        CHECK_FALSE(std::ranges::search(rendered.channels[speaker], heard.channels[speaker], alike).empty());
    }
    CHECK(daemon.stop() == 0);
}

}  // namespace
}  // namespace roomtone::test
