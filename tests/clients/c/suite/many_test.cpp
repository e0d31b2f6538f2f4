#include <csignal>
#include <map>
#include <random>
#include <thread>

#include <fmt/core.h>

#include "clients/c/suite/script_game.h"
#include "io/wire/message.h"
#include "support/daemon.h"

namespace roomtone::test {
namespace {

template <typename Body>
Body body_of(const std::string& bytes) {
    return std::get<Body>(wire::decode(bytes).value().body);
}

void put_balls(const Game& game, int count, double height, const std::function<const char*(int)>& like) {
    for (int i = 0; i < count; ++i) {
        const std::string id = fmt::format("ball{}", i);
        const roomtone_zone zone{.id = id.c_str(),
                                 .like = like(i),
                                 .shape = ROOMTONE_SHAPE_SPHERE,
                                 .center = {20.0 * i, 0, height},
                                 .radius = 4};
        // A busy machine may not have let the library's thread take the last frames yet.
        REQUIRE((roomtone_put_zone(game, &zone) == ROOMTONE_OK ||
                 eventually([&] { return roomtone_put_zone(game, &zone) == ROOMTONE_OK; })));
    }
}

TEST_CASE("variables and populations that come, go, grow and shrink arrive as they were last set") {
    ScriptGame game({.struct_size = sizeof(roomtone_options), .max_members = 200});
    std::map<std::string, double> variables;
    std::map<std::string, std::vector<float>> populations;
    std::mt19937 random(7460);
    for (int frame = 0; frame < 40; ++frame) {
        for (int call = 0; call < 50; ++call) {
            const std::string name = fmt::format("n{}", random() % 20);
            const auto count = static_cast<std::uint32_t>(random() % 11);
            std::vector<float> offsets(3 * count);
            std::ranges::generate(offsets, [&] { return static_cast<float>(random() % 1'000); });
            const roomtone_population population{
                .kind = name.c_str(), .offsets = offsets.data(), .count = count};
            if (count == 0) {
                roomtone_forget(game, ROOMTONE_VARIABLES | ROOMTONE_POPULATIONS, name.c_str());
                variables.erase(name);
                populations.erase(name);
            } else {
                roomtone_set_variable(game, name.c_str(), variables[name] = call);
                REQUIRE(roomtone_set_population(game, &population) == ROOMTONE_OK);
                populations[name] = offsets;
            }
        }
        const auto sent = body_of<wire::Snapshot>(game.commit().at(0));
        CHECK(sent.variables == variables);
        REQUIRE(sent.populations.size() == populations.size());
        for (const wire::Population& population : sent.populations) {
            CHECK(population.offsets.coordinates == populations.at(population.kind));
        }
    }
}

TEST_CASE("zones share messages with those that use the same names") {
    ScriptGame game;
    for (const double height : {0, 1}) {
        put_balls(game, 1'000, height, [](int i) { return i % 2 == 0 ? "house" : nullptr; });
        const std::vector<std::string> messages = game.commit();
        REQUIRE(messages.size() == 2 + 1);
        std::map<std::string, int> likes;
        for (const std::string& message : messages) {
            const auto body = wire::decode(message).value().body;
            if (const auto* const zones = std::get_if<wire::Zones>(&body)) {
                const std::string& like = zones->put.at(0).like;
                likes[like] += static_cast<int>(std::ranges::count(zones->put, like, &wire::ZoneEdit::like));
            }
        }
        CHECK(likes == std::map<std::string, int>{{"", 500}, {"house", 500}});
    }

    // The daemon might refuse a new one as too many, so it does not travel with those that move.
    put_balls(game, 1'001, 2, [](int i) { return i % 2 == 0 ? "house" : nullptr; });
    CHECK(game.commit().size() == 3 + 1);
}

TEST_CASE("a game that moves more zones than the daemon can take is not left behind") {
    const Town town;
    const Daemon daemon(town.scene());
    const Game game(daemon.port());
    // Each has a wrong name of its own, so each needs a message, but for the last.
    std::vector<std::string> likes;
    likes.reserve(1'000);
    for (int i = 0; i < 1'000; ++i) {
        likes.push_back(i < 999 ? fmt::format("barn{}", i) : "house");
    }
    game.stand_at({20.0 * 999, 0, 1'000});
    roomtone_commit(game);
    REQUIRE(eventually([&] { return game.link().snapshots_sent > 0; }));

    // Once the daemon stops reading, one round of changes leaves, and the rest wait to be replaced.
    freeze(daemon);
    for (int frame = 0; frame <= 10; ++frame) {
        put_balls(game, 1'000, 100 * frame, [&](int i) { return likes[i].c_str(); });
        roomtone_commit(game);
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    daemon.signal(SIGCONT);
    REQUIRE(eventually([&] { return daemon.status().zone == "ball999"; }));
    CHECK(daemon.status().refused <= 3 * 999);
}

}  // namespace
}  // namespace roomtone::test
