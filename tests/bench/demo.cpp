#include <csignal>
#include <thread>

#include "bench/parts.h"
#include "bench/tuned_daemon.h"
#include "support/project.h"

namespace roomtone::test::bench {

void demo() {
    const std::string scene = in_project("config/city.toml");
    const Folder folder;
    print_row("The demo: from launch to the engine playing",
              median_milliseconds(5, [&] { play_until(TunedDaemon(scene, folder), 0); }), "ms");
    {
        const TunedDaemon daemon(scene, folder);
        const Process game({built("roomtone-sim"), "--port", std::to_string(daemon.port())});
        constexpr int seconds = 60;  // The busiest part of the tour: the avenue, the blast and the panic.
        print_row(
            "The demo, live for 60 s: CPU of the whole daemon",
            cpu_percent_during(daemon, [] { std::this_thread::sleep_for(std::chrono::seconds{+seconds}); }),
            "% of a core");
        print_row("The demo, live for 60 s: CPU of the game", cpu_seconds(game) / seconds * 100,
                  "% of a core");
        game.signal(SIGTERM);
        print_row("The demo, live: memory", peak_megabytes(daemon), "MB");
    }
    print_cost("The demo: `check`", {{"check", scene}, 9});
    require(run({built("roomtone-sim"), "--script", folder / "tour.jsonl"}).status == 0, "there is no tour");
    print_cost("The demo: `render` of its whole tour",
               {{"render", scene, folder / "tour.jsonl", "-o", "/dev/null"}});
}

}  // namespace roomtone::test::bench
