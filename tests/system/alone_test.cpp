#include <doctest/doctest.h>

#include "support/daemon.h"
#include "support/project.h"
#include "support/studio.h"
#include "support/web_client.h"

namespace roomtone::test {
namespace {

struct Shop : Studio {
    Shop()
        : Studio(R"(alone.listener = [0, 0, 0]
                    clock.open = 'Mon-Sat 9-17'
                    event.bell.clips = 'a.wav'
                    bed.a = { file = 'a.wav', when.var.open = [[0, 0], [1, 1]] })") {
        tone("a.wav", 200);
    }

    [[nodiscard]] Outcome render(const std::string& time, const std::string& zone = "UTC0") const {
        return run({built("roomtone"), "render", scene(), "--time", time, "--seconds", "3", "-o", out},
                   {"TZ=" + zone});
    }

    std::string out = *this / "out.wav";
};

TEST_CASE("render plays a scene alone at the time it is given, whatever the machine's") {
    Shop shop;
    REQUIRE(shop.render("Sat 8:59:59").status == 0);
    const std::string bytes = contents_of(shop.out);
    const Recording heard{load_sound(shop.out)};
    CHECK(heard.between(0, 1).peak_db() == silence_db);
    CHECK(heard.gain_at(2.5) == Near{0.5, 0.01});
    REQUIRE(shop.render("Sat 8:59:59", "JST-9").status == 0);
    CHECK(contents_of(shop.out) == bytes);

    CHECK(contains(shop.render("Sat 25:00").err, R"(--time: "25:00" is not a time)"));
    shop.set_scene("bed.a.file = 'a.wav'");
    CHECK(contains(shop.render("Sat").err, "silent with no game"));
}

TEST_CASE("check knows what a scene's clock and script set, and finds what nothing follows") {
    Studio studio(R"(alone = { script = 'day.jsonl', loop = 9 }
                     clock.opne = '9-17'
                     bed.a = { file = 'a.wav', when.var = { open = [[0, 1]], hour = [[0, 1]], rain = [[0, 1]] } })");
    studio.tone("a.wav", 200).file("day.jsonl", standing({variable("rain", 1)}).text);
    const Outcome checked = run_roomtone({"check", studio.scene()});
    CHECK(checked.status == 0);
    CHECK(contains(checked.out, "can set: var.open\n"));
    CHECK(contains(checked.err, R"(this sets "var.opne", which nothing follows)"));
    studio.file("day.jsonl", fire("bell"));
    CHECK(run_roomtone({"check", studio.scene()}).status == 1);
}

TEST_CASE("ctl and a POST set variables and fire events with no token, and a restart keeps the variables") {
    const Shop shop;
    const auto serve = [&](std::uint16_t port) {
        return std::make_unique<Daemon>(
            shop.scene(),
            std::vector<std::string>{"--device", "null", "--port", std::to_string(port), "--web-port", "0"},
            std::vector{"XDG_RUNTIME_DIR=" + (shop / "run"), "XDG_STATE_HOME=" + (shop / "state")});
    };
    auto daemon = serve(0);
    const std::uint16_t port = daemon->port();
    const auto ctl = [&](std::vector<std::string> words) {
        words.insert(words.begin(), {built("roomtone"), "ctl", "--port", std::to_string(port)});
        return run(words, {"XDG_RUNTIME_DIR=" + (shop / "nobody")});
    };
    REQUIRE(eventually([&] { return daemon->status().driver == "scene"; }));
    CHECK(ctl({"var", "var.open", "0"}).out == "var.open is set to 0\n");
    CHECK(ctl({"var", "frost", "-2"}).status == 0);
    CHECK(ctl({"var", "frost", "hard"}).status == 2);
    CHECK(ctl({"clear"}).status == 2);
    CHECK(ctl({"play", "bell"}).status == 0);
    CHECK(WebClient(daemon->web_port()).post(R"({"variables": {"set": {"door": 1}}})").status == 200);
    CHECK(WebClient(daemon->web_port()).post(fire("bell")).status == 200);
    CHECK(ctl({"clear", "frost"}).status == 0);
    CHECK(daemon->status().games.empty());
    CHECK(daemon->stop() == 0);

    daemon = serve(port);
    CHECK(daemon->status().variables == std::map<std::string, double>{{"door", 1}, {"open", 0}});
    CHECK(contains(ctl({"status"}).out, " open "));
    CHECK(ctl({"clear", "--all"}).status == 0);
    CHECK(daemon->status().variables.empty());
    CHECK(daemon->stop() == 0);
}

}  // namespace
}  // namespace roomtone::test
