#include <doctest/doctest.h>

#include "clients/c/rig/game.h"
#include "clients/c/rig/lossy_proxy.h"
#include "support/daemon.h"

namespace roomtone::test {
namespace {

/// Waits for that much more of the daemon's sound.
void let_play(const Daemon& daemon, double seconds) {
    const double end = daemon.status().time + seconds;
    REQUIRE(eventually([&] { return daemon.status().time > end; }));
}

TEST_CASE("the game is told the acoustics and the mix, for as long as it subscribes") {
    const Town town;
    const Daemon daemon(town.scene());
    roomtone_options options = options_for(daemon.port());
    options.host = "localhost";
    options.ray_budget = 512;
    const Game game(options);
    game.cast_room(4);
    game.put_home();
    roomtone_set_layer(game, "focus", 1);
    roomtone_commit(game);

    roomtone_acoustics room{};
    REQUIRE(eventually([&] {
        const Reading status = daemon.status();
        return roomtone_get_acoustics(game, &room) == 1 && room.decay > 1 && room.decay == status.decay &&
               room.decay_high == status.decay_high && room.level == status.reverb_level &&
               room.efx.decay_time == status.efx_decay && room.i3dl2.reverb == status.i3dl2_reverb;
    }));
    REQUIRE(room.reflection_count > 0);
    const auto [x, y, z] = room.reflections->direction;
    CHECK(std::hypot(x, y, z) == Near{1, 1e-6});
    CHECK(room.reflections->delay == Near{8 / 343.0, 0.005});
    REQUIRE(room.reverb_count == 1);
    CHECK(std::string(room.reverbs->name) == "automatic");

    roomtone_mix mix{};
    REQUIRE(eventually([&] {
        return roomtone_get_mix(game, &mix) == 1 && mix.group_count == 1 &&
               mix.groups->value == Near{0.25, 1e-4};
    }));
    CHECK(std::string(mix.groups->name) == "weather");
    CHECK(std::string(mix.scene) + ' ' + mix.zone + ' ' + mix.mixer == "scene home Default_Mix");
    REQUIRE(mix.layer_count == 1);
    CHECK(mix.layers->value == Near{1, 1e-3});

    roomtone_subscribe(game, ROOMTONE_SUBSCRIBE_MIX);
    roomtone_commit(game);
    REQUIRE(eventually([&] { return roomtone_get_acoustics(game, &room) == 0; }));
    CHECK(room.decay == 0);
    CHECK(roomtone_get_mix(game, &mix) == 1);
    CHECK(daemon.status().audible_game == "test");
}

TEST_CASE("each question has its answer, and unknown names come back as warnings") {
    const Town town;
    const Daemon daemon(town.scene());
    const Game game(daemon.port());

    const roomtone_sound rain{"sounds/rain2.wav"};
    const roomtone_answer group = game.answer_to([&] { return roomtone_ask_group_of(game, &rain); });
    REQUIRE(group.sound_mix.group_count == 1);
    CHECK(std::string(group.sound_mix.group) + ' ' + *group.sound_mix.groups == "weather weather");
    CHECK(group.sound_mix.gain > 0.4);

    // The object and its rays are as new as the question.
    const roomtone_object guard{.id = "guard", .position = {30, 0, 0}};
    std::vector<roomtone_ray> cell;
    for (roomtone_vec3 way; roomtone_next_rays(game, &way, 1) == 1;) {
        cell.push_back({"stone", {3 * way.x, 3 * way.y, 3 * way.z}});
    }
    roomtone_set_objects(game, &guard, 1);
    roomtone_add_object_rays(game, "guard", cell.data(), 32);
    const auto ask_of = [&](const char* id, std::uint32_t rays) {
        return game.answer_to(
            [&] { return roomtone_ask_acoustics_of(game, id, nullptr, cell.data(), rays); });
    };
    CHECK(ask_of("guard", 0).acoustics.decay > 1);
    CHECK(ask_of(nullptr, 32).acoustics.decay > 1);
    CHECK(ask_of(nullptr, 0).acoustics.decay == 0);
    const roomtone_answer nobody = ask_of("nobody", 0);
    CHECK(nobody.result == ROOMTONE_ERROR_REFUSED);
    CHECK(contains(nobody.error, "nobody"));

    roomtone_set_layer(game, "fokus", 1);
    roomtone_commit(game);
    CHECK(game.await_warning("fokus") == "layer.fokus");

    const roomtone_zone wrong{.id = "shed", .like = "barn"};
    roomtone_put_zone(game, &wrong);
    game.put_home();
    roomtone_commit(game);
    CHECK(game.await_warning("barn") == "zone.barn");
    CHECK(game.await_warning("the scene has no zone \"barn\"").empty());
    CHECK(eventually([&] { return daemon.status().zone == "home"; }));

    game.play({.event = "honkk"});
    CHECK(game.await_warning("honkk") == "event.honkk");
    CHECK(game.await_warning("did you mean \"honk\"?").empty());
    CHECK(daemon.status().unknown_names ==
          std::vector<std::string>{"event.honkk", "layer.fokus", "zone.barn"});
}

TEST_CASE("a game is told when the daemon has no device to play on") {
    const Town town;
    const Daemon daemon(town.scene(), {"--device", "no such card"},
                        {"JACK_NO_START_SERVER=1", "JACK_DEFAULT_SERVER=none"});
    const Game game(daemon.port());
    roomtone_commit(game);
    CHECK(game.await_warning("nothing is heard: ").empty());
}

TEST_CASE("the sound goes on through a loading screen, and the level's scene has its own zones") {
    const Town town;
    const Daemon daemon(town.scene(), {"--device", "null", "--scene", "cave=" + town.scene()});
    const Game game(daemon.port());
    const auto is_in = [&](const std::string& place) {
        roomtone_mix mix{};
        return eventually([&] {
            return roomtone_get_mix(game, &mix) == 1 && std::string(mix.scene) + '/' + mix.zone == place;
        });
    };
    roomtone_set_variable(game, "rain", 1);
    game.put_home();
    roomtone_commit(game);
    REQUIRE(is_in("scene/home"));

    let_play(daemon, 3.2);
    CHECK(daemon.status().state == "playing");
    CHECK(daemon.status().gains.at("bed.rain") > 0.1);

    roomtone_set_scene(game, "cave", 0.1);
    roomtone_commit(game);
    CHECK(is_in("cave/yard"));
    game.put_home("camp");
    roomtone_commit(game);
    CHECK(is_in("cave/camp"));
    roomtone_set_scene(game, nullptr, 0.1);
    roomtone_remove_zone(game, "home");
    game.put_home("hut");
    roomtone_commit(game);
    CHECK(is_in("scene/hut"));
}

TEST_CASE(
    "a play may name an object of the same frame, even the first, and even from a game that then quits") {
    const Town town;
    const Daemon daemon(town.scene());
    const roomtone_one_shot honk{.event = "honk", .object = "bus"};
    const roomtone_object bus{.id = "bus"};
    {
        const Game game(daemon.port());
        for (int i = 0; i < 20; ++i) {
            roomtone_set_objects(game, &bus, 1);
            game.play(honk);
            roomtone_set_objects(game, nullptr, 0);
            roomtone_commit(game);
            let_play(daemon, 0.01);
        }
    }
    CHECK(eventually([&] { return daemon.status().calls.at("event.honk") == 20; }));
    CHECK_MESSAGE(daemon.status().last_refusal.empty(), daemon.status().last_refusal);

    CHECK(eventually([&] {
        const Game brief(daemon.port());
        roomtone_set_objects(brief, &bus, 1);
        roomtone_play(brief, &honk);
        const bool heard = daemon.status().calls.at("event.honk") > 20;
        roomtone_commit(brief);
        return heard;
    }));
}

TEST_CASE("a snapshot too large for a datagram, and a teleport, arrive though every datagram is lost") {
    const Town town;
    const Daemon daemon(town.scene());
    LossyProxy proxy(daemon.port(), {.loss = 1});
    const Game game(proxy.port());
    game.cast_room(4);
    roomtone_commit(game);
    REQUIRE(eventually([&] { return daemon.status().signals.at("indoor") > 0.9 && proxy.lost > 0; }));

    // Only a teleport makes the daemon forget its rays.
    roomtone_teleport(game);
    roomtone_commit(game);
    roomtone_commit(game);
    CHECK(eventually([&] { return daemon.status().signals.at("indoor") < 0.1; }));

    const std::vector<float> offsets(3 * 10'000, 1);
    const roomtone_population crowd{.kind = "pedestrian", .offsets = offsets.data(), .count = 10'000};
    roomtone_set_population(game, &crowd);
    roomtone_commit(game);
    CHECK(eventually([&] { return daemon.status().signals.at("count.pedestrian") > 9'990; }));
}

TEST_CASE(
    "through loss, reordering and duplicates the gains settle as in a clean run, and plays sound once") {
    const Town town;
    const Daemon clean_daemon(town.scene());
    const Daemon daemon(town.scene());
    // NOLINTNEXTLINE(misc-const-correctness): its own thread changes it.
    LossyProxy proxy(daemon.port(), {.loss = 0.2, .reordering = 0.1, .duplication = 0.05});
    const std::array games{Game(clean_daemon.port()), Game(proxy.port())};
    const std::array<float, 3> beside{3, 0, 0};
    for (int frame = 1; frame <= 400; ++frame) {
        const auto people = static_cast<float>(frame) / 20;
        const roomtone_population crowd{"pedestrian", nullptr, beside.data(), &people, nullptr, 1};
        for (const Game& game : games) {
            game.stand_at({0, frame / 50.0, frame / 40.0});
            game.cast_room(frame < 100 ? 2 : 6);
            roomtone_set_variable(game, "rain", frame / 500.0);
            roomtone_set_population(game, &crowd);
            if (frame % 40 == 20) {
                game.play({.event = "honk"});
            }
            roomtone_commit(game);
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(8));
    }
    let_play(daemon, 4);

    const Reading clean = clean_daemon.status();
    const Reading lossy = daemon.status();
    REQUIRE(clean.gains.size() == 5);
    for (const auto& entry : clean.gains) {
        const double gain = entry.second;
        INFO(entry.first);
        REQUIRE(gain > 0.01);
        CHECK(amplitude_db(lossy.gains.at(entry.first)) == Near{amplitude_db(gain), 0.1});
    }
    CHECK(lossy.calls.at("event.honk") == 10);
    CHECK(std::min({proxy.lost.load(), proxy.reordered.load(), proxy.duplicated.load()}) > 0);
    CHECK(lossy.stale > 0);
    CHECK(lossy.lost > 0);
    CHECK(clean.refused + lossy.refused == 0);
}

}  // namespace
}  // namespace roomtone::test
