#include <doctest/doctest.h>

#include "app/load/scene_loader.h"
#include "io/config/settings.h"
#include "support/busy_studio.h"
#include "support/every_layout.h"
#include "support/property.h"

namespace roomtone::test {
namespace {

/// An end of the range, or anywhere in it.
double within(double low, double high) {
    return std::lerp(low, high, *rc::gen::element(0.0, 1.0, 1.0, *rc::gen::inRange(0, 1'000) / 1e3));
}

/// Mostly near, where it is heard.
Vec3 somewhere() {
    const double reach = *rc::gen::element(0.0, 1e-30, 1.0, 10.0, 30.0, 4e11);
    return {within(-reach, reach), within(-reach, reach), within(-reach, reach)};
}

std::string any_snapshot() {
    const double turn = within(0, 7);
    const double size = *rc::gen::element(1e-3, 4.0, 1e4);
    return snapshot(
        {fmt::format(R"("listener": {{"position": {}, "velocity": {}, "forward": {}}})", json(somewhere()),
                     json(somewhere()), json({std::sin(turn), std::cos(turn), within(-9, 9)})),
         crowd("pedestrian", "idle", *rc::gen::element(0.0, 3.0, 1e3, 1e12), somewhere()),
         fmt::format(R"("objects": [{{"id": "car", "loop": "engine", "position": {}, "velocity": {},)"
                     R"( "gain_db": {}, "pitch": {}}}])",
                     json(somewhere()), json(somewhere()), within(-200, 40), within(0.125, 4)),
         fmt::format(
             R"("rays": [{{"hits": [{0}, 0, 0, -{0}, 0, 0, 0, {0}, 0, 0, -{0}, 0, 0, 0, {0}, 0, 0, -{0}]}}])",
             size),
         entry("layers", "l", within(0, 1)), entry("levels", "voices", within(0, 1)),
         entry("volumes", "all", within(0, 4)), scape(*rc::gen::element("", "one")),
         fmt::format(R"("underwater": {}, "teleport": {})", within(0, 1), *rc::gen::inRange(0, 8) == 0)});
}

std::string any_play() {
    const std::string loudness = fmt::format(R"("gain_db": {}, "pitch": {}, "send": {})", within(-200, 40),
                                             within(0.125, 4), within(0, 4));
    return *rc::gen::element(play("noise.wav", {loudness}),
                             play("b.wav", {loudness, R"("position": )" + json(somewhere())}),
                             fire("shot", {loudness, R"("position": )" + json(somewhere())}));
}

std::string any_zone() {
    return zones(fmt::format(
        R"({{"id": "van", "reverb": "hall", "sphere": {{"center": {}, "radius": {}}}, "settings": )"
        R"({{"exterior_volume": {}, "exterior_lpf": {}, "exterior_time": 0, "blend": {}}}}})",
        json(somewhere()), *rc::gen::element(1e-9, 40.0, 1e12), within(0, 10), within(0, 1), within(0, 5)));
}

/// Any of the scene's numbers, so that a new parameter is tried as soon as it is in its table.
std::string any_set(const std::vector<Setting>& settings) {
    const Setting& chosen = settings[*rc::gen::inRange<std::size_t>(0, settings.size())];
    std::vector<double> values(chosen.elements.size());
    std::ranges::generate(values, [&] { return within(chosen.parameter.min, chosen.parameter.max); });
    std::ranges::sort(values);
    const std::string list = fmt::format("{}", fmt::join(values, ", "));
    return '{' + setting(chosen.path, values.size() == 1 ? list : '[' + list + ']') + '}';
}

TEST_CASE("on every layout, whatever is sent or set, the output is finite and under the ceiling") {
    BusyStudio studio;
    const std::vector<Setting> settings = settings_of(studio.load().prepared.scene, "");
    for (const Layout& layout : every_layout()) {
        CAPTURE(layout.name);
        double loudest_db = silence_db;
        check_property(6, [&] {
            Script script;
            for (int step = 0; step < 12; ++step) {
                const double at = step * 0.03;
                script.at(at, any_snapshot())
                    .at(at, any_play())
                    .at(at, step % 2 == 0 ? any_set(settings) : any_zone());
            }
            const Take take = studio.render(script, 0.4, {layout, *rc::gen::arbitrary<std::uint64_t>()});
            for (const Samples& channel : take.channels) {
                RC_ASSERT(std::ranges::all_of(channel, [](float sample) { return std::isfinite(sample); }));
            }
            RC_ASSERT(take.peak_db() <= -1);
            loudest_db = std::max(loudest_db, take.peak_db());
        });
        // So the limiter had work to do.
        CHECK(loudest_db > -3);
    }
}

}  // namespace
}  // namespace roomtone::test
