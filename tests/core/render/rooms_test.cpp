
#include <doctest/doctest.h>
#include <fmt/format.h>

#include "support/geometry.h"
#include "support/project.h"
#include "support/tick.h"

namespace roomtone::test {
namespace {

constexpr Vec3 head{0, 0, 1.7};

TEST_CASE("box rooms ring as Eyring's formula says, from anywhere in them, and status agrees") {
    for (const Vec3 size : {Vec3{4, 3, 2.5}, {9, 3, 3}, {12, 12, 4}, {14, 10, 25}, {33, 19, 11}}) {
        for (const Vec3 part : {Vec3{0.5, 0.5, 0.5}, {0.3, 0.6, 0.15}, {0.05, 0.06, 0.2}}) {
            for (const bool normals : {true, false}) {
                const double absorption = part.x == 0.3 ? 0.25 : 0.1;
                const Vec3 from{size.x * part.x, size.y * part.y, size.z * part.z};
                const double expected = eyring(size, absorption);
                const Take take =
                    answer_to_tick(fmt::format("material.m.absorption = {}", absorption),
                                   {Geometry{}
                                        .room("m", {}, size)
                                        .rays_from(from, Geometry::even_directions(4'096), normals)},
                                   expected + 0.3);
                INFO(size.x, " ", part.x, " ", normals);
                const double rendered = mid_band_decay(take);
                CHECK(rendered == Near{expected, expected * (normals ? 0.15 : 0.35)});
                CHECK(take.status().decay == Near{rendered, rendered * 0.1});
            }
        }
    }
}

TEST_CASE("so does a room with a soft floor, from rays that come a few at a time") {
    constexpr Vec3 size{20, 16, 10};
    const Geometry barn =
        Geometry{}.room("stone", {0, 0, -0.01}, size).solid("soil", {0, 0, -0.01}, {20, 16, 0});
    const double expected = eyring(size, (320 * 0.35 + 1'040 * 0.03) / 1'360);
    for (const std::size_t rays : {4, 64}) {
        for (const bool normals : {true, false}) {
            Script script;
            const double seconds = 4'096.0 / 60 / static_cast<double>(rays);
            cast_each_frame(script, barn, 0, seconds, rays, [](double) { return Vec3{6, 5, 1.7}; }, normals);
            const double decay = Studio().render(script, seconds + 1).status().decay;
            CHECK(decay == Near{expected, expected * (normals ? 0.15 : 0.35)});
        }
    }
}

TEST_CASE("stone is brighter than soil") {
    const auto tilt = [](const char* material) {
        const Recording tail = answer_to_tick("", {room(material, {8, 6, 4})}, 3).after(0.02);
        return tail.above(4'000).rms_db() - tail.below(2'000).rms_db();
    };
    CHECK(tilt("stone") > tilt("soil") + 2);
}

TEST_CASE("a wall 5 m to the left answers from the left after 29 ms") {
    const Geometry wall = Geometry{}.ground("grass").solid("brick", {-6, -50, 0}, {-5, 50, 10});
    for (const std::string& rays :
         {wall.rays_from(head), wall.rays_from(head, Geometry::even_directions(64), false),
          std::string(R"("rays": [{"material": "stone", "hits": [-5, 0, 0]}])")}) {
        const Take take = answer_to_tick("", {rays}, 0.2);
        CHECK(peak_time(take, 0.005, 0.15) == Near{0.029, 0.002});
        const Recording echo = take.between(tick_time + 0.027, tick_time + 0.031);
        CHECK(echo.left().rms_db() - echo.right().rms_db() > 20);
    }
    const Take turned = answer_to_tick("", {listener({}, {0, -1, 0}, {0, 0, 1}), wall.rays_from(head)}, 0.2);
    CHECK(turned.after(0.02).right().peak_db() - turned.after(0.02).left().peak_db() > 15);
}

TEST_CASE("a street slaps back from side to side") {
    const Geometry street = Geometry{}
                                .ground("asphalt")
                                .solid("brick", {-30, -500, 0}, {-6, 500, 15})
                                .solid("brick", {12, -500, 0}, {30, 500, 15});
    const Take take = answer_to_tick("", {street.rays_from(head)}, 0.3);
    for (const auto& [metres, on_the_left] :
         {std::pair{12, true}, {24, false}, {36, true}, {36, false}, {48, true}, {60, false}}) {
        CAPTURE(metres);
        const Recording side = on_the_left ? take.left() : take.right();
        CHECK(peak_time(side, metres / 343.0 - 0.01, metres / 343.0 + 0.01) == Near{metres / 343.0, 0.001});
    }
}

/// The room goes from 2 to 40 m and back, over `seconds` each way.
Script changing_room(double seconds) {
    Script script;
    for (int frame = 0; frame < 6 * 60; ++frame) {
        const double time = frame / 60.0;
        const double side = 2 + 38 * std::min(std::clamp((time - 1) / seconds, 0.0, 1.0),
                                              std::clamp((4 + seconds - time) / seconds, 0.0, 1.0));
        const Vec3 half{side / 2, side / 2, side / 2};
        script.at(time,
                  snapshot({Geometry{}
                                .room("brick", half * -1, half)
                                .rays_from({}, Geometry::next_directions(frame * std::size_t{32}, 32))}));
    }
    return script;
}

TEST_CASE("sweeping or stepping the room from 2 to 40 m neither clicks nor swells, nor bends the pitch") {
    if (skip_if(sanitized(), "long renders run without sanitizers")) {
        return;
    }
    Studio studio("bed.b.file = 'a.wav'");
    const auto steady = [&](double side) {
        return studio.render(standing({room("brick", {side, side, side})}), 12).after(11).rms_db();
    };
    studio.sound("a.wav", {noise(13)});
    const double loudest_steady = std::max(steady(2), steady(40));
    for (const double seconds : {2.0, 0.001}) {
        const Script script = changing_room(seconds);
        const Take take = studio.sound("a.wav", {noise(7)}).render(script, 6);
        double worst = -100;
        for (int tenth = 0; tenth < 58; ++tenth) {
            worst = std::max(worst, take.between(tenth / 10.0, tenth / 10.0 + 0.2).rms_db() - loudest_steady);
        }
        CHECK(worst < 3);
        const double click =
            worst_click_db([&](Sine wave) { return studio.sound("a.wav", {sine(wave)}).render(script, 6); });
        CHECK(click < click_limit_db);
        const Take tone = studio.tone("a.wav", 1'000).render(script, 6);
        double off = -300;
        for (const double hz : {970, 985, 1'015, 1'030}) {
            for (int i = 1; i < 11; ++i) {
                const Recording part = tone.between(i * 0.5, i * 0.5 + 0.5);
                off = std::max(off, part.gain_db(hz) - part.gain_db(1'000));
            }
        }
        CHECK(off < -20);
    }
}

TEST_CASE("a room that has fallen silent gives exact zeros") {
    const Take take = answer_to_tick("", {room("wood", {8, 6, 3})}, 4);
    REQUIRE(take.between(0.1, 0.2).rms_db() > -80);
    CHECK(take.after(3).peak_db() == silence_db);
}

TEST_CASE("in the park's tunnel the park's birds are still heard, through the tunnel's reverb") {
    Studio city;
    city.numbered_city();
    Channels bank(18, Samples(std::size_t{3} * sample_rate));
    std::ranges::copy(sine({.hz = 3'000, .seconds = 0.1}), bank[4].begin() + 4'800);
    const Geometry tunnel = Geometry{}
                                .ground("grass")
                                .solid("stone", {-2.5, 220, 0}, {2.5, 260, 0.02})
                                .solid("stone", {-12, 220, 0}, {-2.5, 260, 4})
                                .solid("stone", {2.5, 220, 0}, {12, 260, 4})
                                .solid("stone", {-12, 220, 4}, {12, 260, 6});
    const auto heard_at = [&](Vec3 place) {
        return city.sound("city18.wav", bank)
            .render(standing({listener(place), tunnel.rays_from(place)}), 2.5);
    };
    const Take park = heard_at({60, 300, 1.7});
    const Take inside = heard_at({0, 240, 1.7});
    CHECK(inside.between(0.11, 0.2).gain_db(3'000) == Near{park.between(0.11, 0.2).gain_db(3'000), 6});
    CHECK(park.after(0.5).peak_db() < -100);
    CHECK(inside.between(0.5, 0.7).rms_db() > -50);
}

TEST_CASE("the reverb alone does not swell as the room is swept or stepped") {
    if (skip_if(sanitized(), "long renders run without sanitizers")) {
        return;
    }
    Studio studio("bed.b.file = 'a.wav'");
    const Take dry = studio.sound("a.wav", {noise(7)}).render(standing(), 6);
    const auto wet = [&](const Script& script) {
        Take take = studio.render(script, 6);
        for (std::size_t i = 0; i < take.channels.size(); ++i) {
            std::ranges::transform(take.channels[i], dry.channels[i], take.channels[i].begin(), std::minus{});
        }
        return take;
    };
    const double steady = wet(standing({room("brick", {2, 2, 2})})).after(5).rms_db();
    REQUIRE(steady == Near{-20.6, 1});
    for (const double seconds : {2.0, 0.001}) {
        const Take take = wet(changing_room(seconds));
        for (int tenth = 5; tenth < 58; ++tenth) {
            CHECK(take.between(tenth / 10.0, tenth / 10.0 + 0.2).rms_db() < steady + 3);
        }
    }
}

}  // namespace
}  // namespace roomtone::test
