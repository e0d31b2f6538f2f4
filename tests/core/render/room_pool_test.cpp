#include <doctest/doctest.h>
#include <fmt/format.h>

#include "support/tick.h"

namespace roomtone::test {
namespace {

TEST_CASE("the old room rings out beside the new") {
    Studio studio(
        "zone.hall = { sphere = { center = [0, 0, 0], radius = 2 }, reverb = 'cavern_small' }\nworld.reverb "
        "= 'weird_1'");
    const Take take = with_tick(studio).render(
        standing().at(0, play("tick.wav")).at(0.1, snapshot({listener({5, 0, 0})})), 2.5);
    CHECK(mid_band_decay(take, 0.2) == Near{2.2, 0.15});
}

TEST_CASE("from outside, a sound in a cave has the cave's reverb, from its side, and one nearby has none") {
    const std::string at_cave = R"("position": {"x": 20}, "falloff": [50, 60])";
    const std::string cave_rays = room("rock", {12, 9, 5});
    const double sensed = answer_to_tick("", {cave_rays}, 0.2).status().decay;
    for (const bool by_zone : {true, false}) {
        CAPTURE(by_zone);
        Studio studio(by_zone ? "zone.cave = { sphere = { center = [20, 0, 0], radius = 6 }, reverb = 'r' "
                                "}\nreverb.r.decay = 2"
                              : "");
        const Take take = with_tick(studio).render(
            standing({field()})
                .at(0, play("tick.wav", {R"("position": {"x": 2})"}))
                .at(0.5, by_zone ? play("tick.wav", {at_cave}) : play("tick.wav", {at_cave, cave_rays})),
            4);
        REQUIRE(take.between(0, 0.02).peak_db() > -20);
        CHECK(take.between(0.02, 0.5).peak_db() == silence_db);
        CHECK(mid_band_decay(take, 0.52) == Near{by_zone ? 2 : sensed, 0.2});
        CHECK(take.after(0.6).right().rms_db() - take.after(0.6).left().rms_db() > 6);
    }
}

TEST_CASE("an emitter takes the reverb of the rays cast at it, and gives it up, without a click") {
    Studio studio(
        "emitter.drip = { file = 'a.wav', position = [0, 1, 0], when = { 'var.off' = [[0, 1], [1, 0]] } "
        "}\nsignal.'var.off'.rise = 0");
    const std::string in_cave = fmt::format(R"("objects": [{{"id": "drip", {}}}])", room("rock", {12, 9, 5}));
    const auto tail_after = [&](const std::string& last) {
        return studio.render(standing({field(), in_cave})
                                 .at(0.1, snapshot({last}))
                                 .at(6, snapshot({last, variable("off", 1)})),
                             6.5);
    };
    studio.tone("a.wav", 200);
    const Take kept = tail_after(R"("objects": [{"id": "drip"}])");
    const Take dropped = tail_after(field());
    CHECK(kept.after(6.2).rms_db() > -40);
    CHECK(dropped.after(6.2).rms_db() < -90);
    CHECK(kept.click_db() < click_limit_db);
    CHECK(dropped.click_db() < click_limit_db);
}

TEST_CASE("with more reverbs than can run, every sound is still heard and the listener keeps theirs") {
    std::string scene = "world.reverb = 'cavern_small'\n";
    for (int i = 0; i < 12; ++i) {
        scene += fmt::format(
            "reverb.r{0}.decay = 0.3\nzone.z{0} = {{ sphere = {{ center = [{1}, 20, 0], radius = 3 }}, "
            "reverb = 'r{0}' }}\nemitter.e{0} = {{ file = 'a.wav', gain_db = -30, position = [{1}, 20, 0], "
            "falloff = [500, 600] }}\n",
            i, 10 * i);
    }
    Studio studio(scene);
    Script tour;
    for (int i = 0; i < 12; ++i) {
        tour.at(i * 0.15, snapshot({listener({i * 10.0, 20, 0})}));
    }
    const Take take = studio.tone("a.wav", 200).render(tour.at(2, snapshot({listener({100, 0, 0})})), 4);
    CHECK(take.status().voices == 12);
    CHECK(take.status().reverbs.at("cavern_small") == 1);
    CHECK(take.click_db() < click_limit_db);
}

}  // namespace
}  // namespace roomtone::test
