#include <regex>

#include <doctest/doctest.h>

#include "support/daemon.h"
#include "support/project.h"
#include "support/studio.h"

namespace roomtone::test {
namespace {

/// What the page quotes in the first column of its tables that are headed "It says".
std::vector<std::string> quoted_messages() {
    const std::string page = contents_of(in_project("docs/troubleshooting.md"));
    const std::regex quotation(R"((?:\n\| |`, )`([^`]+)(?=`))");
    std::vector<std::string> messages;
    for (std::size_t at = page.find("| It says"); at != std::string::npos;
         at = page.find("| It says", at + 1)) {
        const std::string table = page.substr(at, page.find("\n\n", at) - at);
        std::transform(std::sregex_iterator(table.begin(), table.end(), quotation), {},
                       std::back_inserter(messages), [](const std::smatch& match) { return match.str(1); });
    }
    return messages;
}

TEST_CASE("each message on the troubleshooting page comes from the mistake that it names") {
    const std::string scene = R"(
        branch = [{ name = "roof", share = { height = [[20, 0], [60, 1]] } }]
        bed.rain = { file = "hum.wav", when = { "var.rain" = [[0, 0], [1, 1]] } }
        bed.wind = { file = "hum.wav", branch = "roof" }
        bed.hum = { file = "hum.wav" }
        emitter.far = { file = "hum.wav", position = [1000, 0, 0] }
    )";
    Studio studio(scene);
    studio.sound("hum.wav", {noise(1)});
    Daemon daemon(studio.scene());
    const std::string port = std::to_string(daemon.port());
    Link game(daemon);

    std::string said;
    const auto hear = [&](const Outcome& outcome) { said += outcome.out + outcome.err; };
    const auto ctl = [&](std::vector<std::string> words) {
        words.insert(words.begin(), {"ctl", "--port", port});
        return run_roomtone(words);
    };
    // The game goes on sending until the command's answer has that word.
    const auto hear_during = [&](const std::string& message, const std::vector<std::string>& words,
                                 const std::string& word) {
        CAPTURE(word);
        CHECK(eventually([&] {
            game.send_datagram(message);
            const Outcome outcome = ctl(words);
            hear(outcome);
            return contains(outcome.out, word);
        }));
    };

    hear(ctl({"explain", "hum"}));
    hear(ctl({"play", "hum.wav"}));
    hear(run_roomtone({"render", studio.scene(), "-o", studio / "out.wav", "--seconds", "1"}));
    const std::vector<std::string> other_user{"XDG_RUNTIME_DIR=" + studio / "other"};
    hear(run({built("roomtone"), "ctl", "--port", port, "save"}, other_user));
    REQUIRE(Daemon(studio.scene(), {"--device", "null"}, other_user).stop() == 0);
    hear(run({built("roomtone"), "ctl", "--port", port, "save"}, other_user));

    const Outcome second = run_roomtone({"serve", studio.scene(), "--port", port, "--device", "absent"});
    CHECK(std::ranges::count(second.err, '\n') == 1);
    hear(second);

    const std::string standing = encode(snapshot({}));
    hear_during(standing, {"explain", "rain"}, "by when");
    hear_during(standing, {"explain", "wind"}, "by branch");
    hear_during(standing, {"explain", "far"}, "by distance");
    REQUIRE(ctl({"solo", "rain"}).status == 0);
    hear_during(standing, {"explain", "hum"}, "by solo");
    REQUIRE(ctl({"mute", "hum"}).status == 0);
    hear_during(standing, {"explain", "hum"}, "by mute");
    hear_during(encode(snapshot({R"("paused": true)"})), {"explain", "hum"}, "paused");
    hear_during(encode(snapshot({R"("cover": "NaN")"})), {"status"}, "cover");
    hear_during('\2' + standing, {"status"}, "ClientMessage");
    studio.set_scene(scene + "oops");
    hear_during(standing, {"status"}, "oops");

    REQUIRE(daemon.stop() == 0);
    hear(ctl({"status"}));

    const std::vector<std::string> messages = quoted_messages();
    REQUIRE(messages.size() >= 15);
    for (const std::string& message : messages) {
        CAPTURE(message);
        CHECK(std::regex_search(said, std::regex(std::regex_replace(message, std::regex("…"), ".*"))));
    }
}

}  // namespace
}  // namespace roomtone::test
