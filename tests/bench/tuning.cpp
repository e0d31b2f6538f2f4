/// Reloading, `ctl` and the panel, on the demo and on the demo made far larger.

#include <thread>

#include "bench/parts.h"
#include "bench/tuned_daemon.h"
#include "support/project.h"
#include "support/studio.h"
#include "support/web_client.h"

namespace roomtone::test::bench {
namespace {

/// The demo, with a bed to listen for and that many more zones and emitters.
std::string city_with(int extra) {
    std::string scene = contents_of(in_project("config/city.toml"));
    const std::string_view banks = "../soundbanks";
    scene.replace(scene.find(banks), banks.size(), in_project("soundbanks").string());
    for (int i = 0; i < extra; ++i) {
        scene += fmt::format(
            "[zone.z{0}]\nsphere = {{ center = [{1}, {2}, 0], radius = 5 }}\n"
            "[emitter.e{0}]\nfile = 'fountain.wav'\nposition = [{1}, {2}, 0]\nfalloff = [2, 30]\n",
            i, i % 100 * 10, i / 100 * 10);
    }
    return scene + "[bed.probe]\nfile = 'fountain.wav'\n";
}

void time_edits(const std::string& what, const TunedDaemon& daemon, Studio& studio) {
    const std::string scene = contents_of(studio.scene());
    Link tool(daemon);
    const auto gain = [&] {
        tool.send_message(snapshot());
        return daemon.ask(tool, R"("explain": {"path": "bed.probe"})").gain;
    };
    require(eventually([&] { return gain() > 0; }), "the bed does not play");
    int step = 0;
    const auto save_and_listen = [&] {
        const double before = gain();
        studio.set_scene(fmt::format("{}gain_db = {}\n", scene, --step));
        require(eventually([&] { return gain() < 0.95 * before && gain() > 0; }), "an edit is not heard");
    };
    print_row(what + ": from saving the file to the engine playing it",
              median_milliseconds(5, save_and_listen), "ms");
    print_row(what + ": `set`, to its answer",
              median_milliseconds(
                  5, [&] { daemon.ask(tool, setting("bed.probe.gain_db", std::to_string(--step))); }),
              "ms");
}

void time_many_tweaks() {
    const std::string what = "The demo with 1000 more zones and emitters, and 100 unsaved tweaks";
    Studio studio(city_with(1'000));
    {
        const TunedDaemon daemon(studio.scene(), studio);
        Link tool(daemon);
        for (int i = 0; i < 100; ++i) {
            daemon.ask(tool, setting(fmt::format("emitter.e{}.gain_db", i), "-1"));
        }
        print_row(what + ": `undo`", median_milliseconds(5, [&] { daemon.ask(tool, R"("undo": {})"); }),
                  "ms");
        time_edits(what, daemon, studio);
    }
    print_row(what + ": from launch to the engine playing",
              median_milliseconds(3, [&] { play_until(TunedDaemon(studio.scene(), studio), 0); }), "ms");
}

void time_panel(const std::string& what, const TunedDaemon& daemon) {
    // By POST, so that the time to read the answer's JSON is not counted.
    WebClient browser(daemon.web_port());
    const auto describe = [&] {
        require(browser.post(daemon.request(R"("describe": {})")).status == 200, "there is no description");
    };
    print_row(what + ": the panel's `describe`, in JSON", median_milliseconds(5, describe), "ms");

    Link game(daemon);
    const auto for_a_second = [&](const auto& each_turn) {
        return cpu_percent_during(daemon, [&] {
            for (const auto end = Clock::now() + std::chrono::seconds{1}; Clock::now() < end; each_turn()) {
                game.send_message(snapshot());
            }
        });
    };
    const double alone = for_a_second([] { std::this_thread::sleep_for(std::chrono::milliseconds{50}); });
    require(browser.upgrade() == 101, "there is no WebSocket");
    daemon.ask(browser, R"("subscribe": {"monitor": true})");
    const double watched =
        for_a_second([&] { require(browser.receive().has_value(), "the panel was cut off"); });
    print_row(what + ": the daemon's CPU, with no panel and with one",
              fmt::format("{} and {} of a core", figure(alone, "%"), figure(watched, "%")));
}

}  // namespace

void tuning() {
    for (const int extra : {0, 1'000, 10'000}) {
        const std::string what =
            extra == 0 ? "The demo" : fmt::format("The demo with {} more zones and emitters", extra);
        Studio studio(city_with(extra));
        const TunedDaemon daemon(studio.scene(), studio);
        time_edits(what, daemon, studio);
        print_cost(what + ": `ctl status`", daemon.ctl({"status"}));
        time_panel(what, daemon);
    }
    time_many_tweaks();
}

}  // namespace roomtone::test::bench
