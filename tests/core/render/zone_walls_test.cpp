#include <span>

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "support/studio.h"

namespace roomtone::test {
namespace {

constexpr Vec3 street{-5, 4, 1};
constexpr Vec3 table{5, 4, 1};
constexpr std::string_view restaurant = R"(
[zone.restaurant]
box = { min = [0, 0, 0], max = [12, 8, 3] }
interior_volume = 0.6
interior_lpf = 0.4
exterior_volume = 0.4
exterior_lpf = 0.2
)";

std::string emitter(Vec3 at, std::string_view more = "") {
    return fmt::format("[emitter.e]\nfile = 'a.wav'\nposition = [{}, {}, {}]\nfalloff = [1000, 2000]\n{}\n",
                       at.x, at.y, at.z, more);
}

Take render(const std::string& scene, const Script& script, double seconds = 3,
            const Samples& sound = low_and_high()) {
    return Studio(scene).sound("a.wav", {sound}).render(script, seconds);
}

Script walk(Vec3 from, Vec3 to) {
    return standing({listener(from)}).at(1, snapshot({listener(to)}));
}

void check_walls(const Take& take, double seconds, double volume, double lpf) {
    CAPTURE(seconds);
    // A snapshot waits for the next block, and the sound for the limiter.
    seconds += 0.006;
    CHECK(take.gain_at(seconds, 100) == Near{volume, 0.01});
    CHECK(take.gain_at(seconds, 5'000) / take.gain_at(seconds, 100) == Near{lpf, 0.012});
}

TEST_CASE("a restaurant is quiet and dull from the street, and the street is from inside it") {
    const Script visit = walk(street, table).at(2, snapshot({listener(street)}));
    const Take diners = render(std::string(restaurant) + emitter({8, 4, 1}), visit);
    check_walls(diners, 0.9, 0.6, 0.4);
    check_walls(diners, 1.25, 0.8, 0.7);
    check_walls(diners, 1.6, 1, 1);
    check_walls(diners, 2.6, 0.6, 0.4);
    CHECK(diners.status_at(1.5).zone == "restaurant");
    CHECK(diners.status().zone == "");

    for (const std::string& traffic : {emitter({-20, 4, 1}), std::string("[bed.traffic]\nfile = 'a.wav'")}) {
        const Take take = render(std::string(restaurant) + traffic, visit);
        check_walls(take, 0.9, 1, 1);
        check_walls(take, 1.6, 0.4, 0.2);
        check_walls(take, 2.6, 1, 1);
    }
}

TEST_CASE("a siren heard from a second zone crosses both walls") {
    const Take take = render(R"(
        zone.a = { sphere = { center = [0, 0, 0], radius = 5 }, interior_volume = 0.5, interior_lpf = 0.4 }
        zone.b = { sphere = { center = [30, 0, 0], radius = 5 }, exterior_lpf = 0.5 }
    )" + emitter({}),
                             walk({15, 0, 0}, {30, 0, 0}));
    check_walls(take, 0.9, 0.5, 0.4);
    check_walls(take, 1.6, 0.5, 0.2);
}

TEST_CASE("stacked floors do not bleed into each other") {
    const Take take = render(R"(
        zone.ground = { box = { min = [0, 0, 0], max = [9, 9, 3] }, interior_volume = 0 }
        zone.first = { box = { min = [0, 0, 3], max = [9, 9, 6] }, interior_volume = 0 }
    )" + emitter({4, 4, 4}),
                             walk({2, 2, 1.7}, {2, 2, 4.7}).at(2, snapshot({listener({2, 2, 1.7})})));
    CHECK(take.between(0, 1).peak_db() == silence_db);
    check_walls(take, 1.6, 1, 1);
    CHECK(take.after(2.6).peak_db() == silence_db);
}

TEST_CASE("each of the four fades is a straight line, in its own time, both ways") {
    const std::string scene =
        std::string(restaurant) +
        "interior_time = 2\ninterior_lpf_time = 1\nexterior_time = 0.8\nexterior_lpf_time = 1.6\n";
    const Script visit = walk(street, table).at(4, snapshot({listener(street)}));
    const Take inner = render(scene + emitter({8, 4, 1}), visit, 6);
    check_walls(inner, 1.5, 0.7, 0.7);
    check_walls(inner, 2.5, 0.9, 1);
    check_walls(inner, 4.5, 0.9, 0.7);
    const Take outer = render(scene + emitter({-20, 4, 1}), visit, 6);
    check_walls(outer, 1.4, 0.7, 0.8);
    check_walls(outer, 2.2, 0.4, 0.4);
    check_walls(outer, 4.4, 0.7, 0.4);
}

TEST_CASE("a fade that is turned back starts from where it has got to") {
    const Take take = render(std::string(restaurant) + "exterior_time = 2\n" + emitter({-20, 4, 1}),
                             walk(street, table).at(2, snapshot({listener(street)})), 4.2);
    CHECK(take.gain_at(2, 100) == Near{0.7, 0.01});
    CHECK(take.gain_at(3, 100) == Near{0.85, 0.01});
    CHECK(take.gain_at(4.1, 100) == Near{1, 0.01});
}

TEST_CASE("a blended border goes by distance, however long the listener stands on it") {
    const std::string scene =
        "zone.a = { sphere = { center = [0, 0, 0], radius = 50 }, blend = 20, exterior_volume = 0.2, "
        "exterior_time = 60 }\nbed.b.file = 'a.wav'";
    const Take take = render(scene, walk({55, 0, 0}, {50, 0, 0}).at(2, snapshot({listener({35, 0, 0})})));
    check_walls(take, 0.9, 0.8, 1);
    check_walls(take, 1.2, 0.6, 1);
    check_walls(take, 2.2, 0.2, 1);
}

TEST_CASE("where zones overlap the highest wins, then the smallest, then the first") {
    const auto zone = [](const char* name, double radius, int priority, double volume) {
        return fmt::format(
            "zone.{} = {{ sphere = {{ center = [0, 0, 0], radius = {} }}, priority = {}, exterior_volume = "
            "{} }}\n",
            name, radius, priority, volume);
    };
    const auto heard = [](const std::string& scene) {
        return render(scene + "bed.b.file = 'a.wav'", standing(), 0.5).gain_at(0.3, 100);
    };
    CHECK(heard(zone("z", 5, 0, 0.3) + zone("a", 9, 1, 0.7)) == Near{0.7, 0.01});
    CHECK(heard(zone("a", 9, 0, 0.7) + zone("z", 5, 0, 0.3)) == Near{0.3, 0.01});
    CHECK(heard(zone("z", 5, 0, 0.3) + zone("a", 5, 0, 0.7)) == Near{0.3, 0.01});
}

TEST_CASE("the world is a zone too") {
    const std::string scene =
        "world = { interior_volume = 0.5, exterior_volume = 0.25 }\n" + std::string(restaurant);
    check_walls(render(scene + emitter({-20, 4, 1}), standing({listener(table)})), 1, 0.5 * 0.4, 0.2);
    check_walls(render(scene + emitter({8, 4, 1}), standing({listener(street)})), 1, 0.6 * 0.25, 0.4);
    check_walls(render(scene + emitter({-20, 4, 1}), standing({listener(street)})), 1, 1, 1);
}

TEST_CASE("a sound can name its zone, or opt out") {
    const std::string scene(restaurant);
    const Take named = render(scene + "[bed.b]\nfile = 'a.wav'\nzone = 'restaurant'", walk(street, table));
    check_walls(named, 0.9, 0.6, 0.4);
    check_walls(named, 1.6, 1, 1);
    check_walls(render(scene + emitter({-20, 4, 1}, "zone = false"), standing({listener(table)})), 1, 1, 1);

    const std::string outside = R"("position": {"x": -9}, "falloff": [99, 100])";
    const Take shots = render(scene, standing({listener(table)})
                                         .at(0.1, play("a.wav", {outside}))
                                         .at(1.2, play("a.wav", {outside, R"("ignore_zones": true)"}))
                                         .at(2.3, play("a.wav")));
    check_walls(shots, 0.14, 0.4, 0.2);
    check_walls(shots, 1.5, 1, 1);
    check_walls(shots, 2.5, 1, 1);
}

TEST_CASE("a sound that moves changes its zone") {
    const Take take =
        render(std::string(restaurant) +
                   "[emitter.e]\nfile = 'a.wav'\nfalloff = [99, 100]\nposition = [{ 'var.x' = [[0, -2], [1, "
                   "6]] }, 4, 1]\n[signal.'var.x']\nrise = 0",
               standing({listener(street)}).at(1, snapshot({listener(street), variable("x", 1)})));
    check_walls(take, 0.9, 1, 1);
    check_walls(take, 1.25, 0.8, 0.7);
    check_walls(take, 1.6, 0.6, 0.4);
}

TEST_CASE("jitter of 5 cm on a border switches once") {
    for (const double start : {-0.05, 0.05}) {
        Script jitter;
        for (int i = 0; i < 40; ++i) {
            jitter.at(i * 0.13, snapshot({listener({i % 2 == 0 ? start : -start, 4, 1})}));
        }
        const Take take =
            render(std::string(restaurant) + "mixer = 'indoors'\n[mixer.indoors]\n[bed.b]\nfile = 'a.wav'",
                   jitter, 5);
        for (const Reading& reading : std::span(take.readings).subspan(1)) {
            CHECK(reading.mixer == "indoors");
        }
        CHECK(take.after(1).gain_db(100) == Near{amplitude_db(0.4), 0.1});
    }
}

TEST_CASE("starting inside a zone sounds the same as walking or teleporting into it") {
    const std::string scene = std::string(restaurant) +
                              "reverb = 'room'\n[reverb.room]\ndecay = 0.3\n[bed.b]\nfile = 'a.wav'\n" +
                              emitter({8, 4, 1});
    const Take started = render(scene, standing({listener(table)}), 4, noise(1));
    const Take walked = render(scene, walk(street, table), 4, noise(1));
    REQUIRE(started.rms_db() > -25);
    CHECK(walked.after(3).rms_db() == Near{started.after(3).rms_db(), 0.01});
    CHECK(walked.above(4'000).after(3).rms_db() == Near{started.above(4'000).after(3).rms_db(), 0.01});
    CHECK(started.status_at(0.1).gains == started.status().gains);
    CHECK(render(scene, walk({900, 0, 0}, table)).status_at(1.1).gains == started.status().gains);
}

TEST_CASE("a zone's reverb has its decay, and falls through to the zone around it") {
    Studio studio(R"(
        reverb.vault = { decay = 1.5, damping = 0 }
        zone.vault = { sphere = { center = [0, 0, 0], radius = 20 }, reverb = "vault" }
        zone.niche = { sphere = { center = [0, 0, 0], radius = 2 } }
        zone.booth = { sphere = { center = [9, 0, 0], radius = 2 }, reverb = "off" })");
    studio.sound("a.wav", {noise(0.02)});
    const Take take = studio.render(standing({room("stone", {30, 30, 9})}).at(0.1, play("a.wav")), 3);
    CHECK(take.status().zone == "niche");
    CHECK(take.after(0.2).below(2'000).above(500).decay_seconds() == Near{1.5, 0.075});
    CHECK(studio.render(standing({listener({9, 0, 0}), room("stone", {30, 30, 9})}), 0.2)
              .status()
              .reverb_level == 0);
}

TEST_CASE("no zone clicks, even with no fade and a shut wall") {
    for (const char* const wall :
         {"exterior_volume = 0", "exterior_lpf = 0", "exterior_lpf = 0.3", "reverb = 'cavern_large'"}) {
        CAPTURE(wall);
        const std::string scene = fmt::format(
            "bed.b.file = 'a.wav'\n[zone.a]\nsphere = {{ center = [5, 4, 1], radius = 2 }}\nexterior_time = "
            "0\nexterior_lpf_time = 0\n{}",
            wall);
        const Script in_and_out = standing({listener(street)})
                                      .at(0.2, snapshot({listener(table)}))
                                      .at(0.5, snapshot({listener(street)}));
        CHECK(worst_click_db([&](Sine wave) { return render(scene, in_and_out, 0.9, sine(wave)); }) <
              click_limit_db);
    }
}

TEST_CASE("feet on a floor are in the room above it, and jitter between the two switches once") {
    const std::string floors =
        "zone.lower.box = { min = [0, 0, 0], max = [9, 9, 3] }\nzone.upper.box = { min = [0, 0, 3], max = "
        "[9, 9, 6] }";
    CHECK(render(floors, standing({listener({2, 2, 3})}), 0.1).status().zone == "upper");
    Script climb = walk({2, 2, 1}, {2, 2, 3.05});
    for (int i = 0; i < 10; ++i) {
        climb.at(1.15 + i * 0.1, snapshot({listener({2, 2, i % 2 == 0 ? 2.95 : 3.05})}));
    }
    const Take take = render(floors, climb.at(2.5, snapshot({listener({2, 2, 2.8})})));
    for (int tenth = 11; tenth < 25; ++tenth) {
        CHECK(take.status_at(tenth / 10.0).zone == "upper");
    }
    CHECK(take.status().zone == "lower");
}

TEST_CASE("two blended zones that adjoin let nothing in between them") {
    const std::string rooms = R"(
        zone.a = { box = { min = [-20, -9, -9], max = [0, 9, 9] }, blend = 4, exterior_volume = 0.1 }
        zone.b = { box = { min = [0, -9, -9], max = [20, 9, 9] }, blend = 4, exterior_volume = 0.1 }
        bed.street.file = "a.wav")";
    check_walls(render(rooms, standing({listener({0.5, 0, 0})})), 1, 0.1, 1);
}

TEST_CASE("a sound on a room's wall is the room's, and is not heard behind it") {
    const std::string shop =
        "[zone.shop]\nbox = { min = [0, 0, 0], max = [12, 8, 3] }\ninterior_volume = 0\n";
    for (const Vec3 wall : {Vec3{0, 4, 1}, {12, 4, 1}, {6, 0, 1}, {6, 8, 1}}) {
        const Take take = render(shop + emitter(wall), walk(street, table), 2);
        CHECK(take.between(0, 1).peak_db() == silence_db);
        check_walls(take, 1.7, 1, 1);
    }
}

TEST_CASE("walls work on every kind of sound") {
    const std::string world = R"("origin": {}, "soundscape": "s",
        "objects": [{"id": "car", "loop": "engine", "position": {"x": -20}}], )" +
                              panicking(5, {-20, 0, 0});
    for (const char* const sound :
         {"crowd.c = { kind = 'pedestrian', distant_hz = 20000, tiers = [{ file = 'a.wav', fade_in = [0, 1] "
          "}] }",
          "scatter.s = { clips = 'a.wav', every = 0.2, max_voices = 1, distance = 30, falloff = [99, 100] }",
          "swarm.w = { kind = 'pedestrian', clips = 'a.wav', rate = 1, distant_hz = 20000, falloff = [99, "
          "100], gain_db = -12 }",
          "event.e = { clips = 'a.wav', falloff = [99, 100] }",
          "event.engine = { clips = 'a.wav', loop = true, falloff = [99, 100] }",
          "world.soundscapes = 's.txt'"}) {
        CAPTURE(sound);
        Studio studio(sound + std::string(restaurant));
        studio.sound("a.wav", {low_and_high()}, {.times = 4})
            .file(
                "s.txt",
                R"(s { fadetime 0.05 playlooping { wave a.wav volume 1 soundlevel 0 origin "-800,160,40" } })");
        const auto from = [&](Vec3 place) {
            return studio.render(
                standing({listener(place), world}).at(0, fire("e", {R"("position": {"x": -20})"})), 2);
        };
        const Take outside = from(street);
        const Take inside = from(table);
        REQUIRE(outside.gain_at(1.6, 100) > 0.1);
        CHECK(inside.gain_at(1.6, 100) / outside.gain_at(1.6, 100) == Near{0.4, 0.01});
        CHECK(inside.gain_at(1.6, 5'000) / outside.gain_at(1.6, 5'000) == Near{0.4 * 0.2, 0.005});
    }
}

TEST_CASE("an object's loop changes its zone as it drives in") {
    const auto car_at = [](double x) {
        return snapshot({listener(street),
                         fmt::format(R"("objects": [{{"id": "car", "loop": "engine", "position": {}}}])",
                                     json({x, 4, 1}))});
    };
    const Take take = render(
        "event.engine = { clips = 'a.wav', loop = true, falloff = [99, 100] }" + std::string(restaurant),
        Script{}.at(0, car_at(-2)).at(1, car_at(6)), 2);
    check_walls(take, 0.9, 1, 1);
    check_walls(take, 1.25, 0.8, 0.7);
    check_walls(take, 1.6, 0.6, 0.4);
}

}  // namespace
}  // namespace roomtone::test
