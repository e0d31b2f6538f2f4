#include <numbers>

#include "clients/c/suite/script_game.h"

namespace roomtone::test {
namespace {

void walk(const Game& game) {
    roomtone_set_variable(game, "rain", 1);
    const roomtone_one_shot honk{.event = "honk"};
    for (int frame = 0; frame < 120; ++frame) {
        roomtone_set_time(game, frame / 30.0);
        game.stand_at({frame / 30.0, 0, 0});
        game.cast_room(4);
        if (frame == 90) {
            roomtone_play(game, &honk);
        }
        REQUIRE(roomtone_commit(game) == ROOMTONE_OK);
    }
}

TEST_CASE("a game's script is the same each time, and renders in the game's own time") {
    const ScriptGame first;
    const ScriptGame second;
    walk(first);
    walk(second);
    CHECK((contents_of(first.script) == contents_of(second.script)));

    const Town town;
    const Outcome render =
        run_roomtone({"render", town.scene(), first.script, "-o", town / "out.wav", "--seconds", "4"});
    REQUIRE_MESSAGE(render.status == 0, render.err);
    CHECK_FALSE(contains(render.err, "warning"));
    const Recording heard{load_sound(town / "out.wav")};
    CHECK(heard.between(2, 2.9).gain_db(300) > -12);
    CHECK(heard.between(3.02, 3.09).gain_db(700) > heard.between(2.8, 2.9).gain_db(700) + 30);
}

TEST_CASE("a script that cannot be written is an error, and its questions go unanswered") {
    const Folder folder;
    const std::string path = folder / "missing/script.jsonl";
    const Client nowhere({.struct_size = sizeof(roomtone_options), .script_path = path.c_str()});
    CHECK(nowhere.get() == nullptr);
    CHECK(std::string(nowhere.error()) ==
          "roomtone_create: cannot write " + path + ": No such file or directory");

    const Client full({.struct_size = sizeof(roomtone_options), .script_path = "/dev/full"});
    const roomtone_result id = roomtone_ask_acoustics_of(full, nullptr, nullptr, nullptr, 0);
    CHECK(roomtone_commit(full) == ROOMTONE_ERROR_SYSTEM);
    CHECK(contains(full.error(), "No space left"));
    roomtone_answer answer{};
    REQUIRE(roomtone_next_answer(full, &answer) == 1);
    CHECK(answer.id == id);
    CHECK(answer.result == ROOMTONE_ERROR_UNANSWERED);
}

TEST_CASE("ray directions keep to the budget, and any run of them covers the sphere evenly") {
    const ScriptGame game({.struct_size = sizeof(roomtone_options), .ray_budget = 64});
    std::vector<roomtone_vec3> ways(100);
    double widest_gap = 0;
    for (int frame = 0; frame < 50; ++frame) {
        REQUIRE(roomtone_next_rays(game, ways.data(), 40) == 40);
        REQUIRE(roomtone_next_rays(game, &ways[40], 60) == 24);
        REQUIRE(roomtone_next_rays(game, ways.data(), 1) == 0);
        roomtone_commit(game);
        for (const roomtone_vec3 probe :
             {roomtone_vec3{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}) {
            double nearest = -1;
            int on_its_side = 0;
            for (const auto& [x, y, z] : std::span(ways).first(64)) {
                REQUIRE(std::hypot(x, y, z) == Near{1, 1e-12});
                const double cosine = x * probe.x + y * probe.y + z * probe.z;
                nearest = std::max(nearest, cosine);
                on_its_side += cosine > 0 ? 1 : 0;
            }
            // Random directions would stray by 4 as a rule, and leave gaps of 35 degrees.
            CHECK(on_its_side == Near{32, 3});
            widest_gap = std::max(widest_gap, std::acos(nearest) * 180 / std::numbers::pi);
        }
    }
    CHECK(widest_gap < 25);
}

TEST_CASE("the library asks for 32 rays a frame, however many objects there are") {
    const ScriptGame game;
    std::vector<roomtone_vec3> ways(100);
    for (const std::uint32_t count : {10U, 1'000U}) {
        std::vector<std::string> names(count);
        std::vector<roomtone_object> objects(count);
        for (std::uint32_t i = 0; i < count; ++i) {
            objects[i] = {.id = (names[i] = std::to_string(i)).c_str()};
        }
        REQUIRE(roomtone_set_objects(game, objects.data(), count) == ROOMTONE_OK);
        CHECK(roomtone_next_rays(game, ways.data(), 100) == 32);
        CHECK(roomtone_next_rays(game, ways.data(), 100) == 0);
        roomtone_commit(game);
    }
}

}  // namespace
}  // namespace roomtone::test
