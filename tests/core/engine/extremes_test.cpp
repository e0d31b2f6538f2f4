#include <doctest/doctest.h>
#include <fmt/core.h>

#include "support/live_rig.h"
#include "support/property.h"

namespace roomtone::test {
namespace {

/// Accepted values, most of them at the edges of what is.
double extreme() {
    return *rc::gen::element(0.0, 1.0, -1.0, 0.3, 25.0, 150.0, 1e-12, 1e-38, 1e-45, 1e-300, 3e7, 9.99e11,
                             -9.99e11);
}

Vec3 extreme_vector() {
    return {extreme(), extreme(), extreme()};
}

std::string triple() {
    return fmt::format("[{}, {}, {}]", extreme(), extreme(), extreme());
}

std::string extreme_message() {
    if (*rc::gen::inRange(0, 4) == 0) {
        return play("horn.wav",
                    {R"("position": )" + json(extreme_vector()),
                     fmt::format(R"("gain_db": {}, "pitch": {}, "send": 4, "falloff": [{}, 1e12])",
                                 *rc::gen::element(-200, 0, 40), *rc::gen::element(0.125, 1.0, 4.0),
                                 std::abs(extreme()))});
    }
    return snapshot(
        {listener(extreme_vector(), extreme_vector(), extreme_vector()),
         crowd("pedestrian", "panic", std::abs(extreme()), extreme_vector()), variable("x", extreme()),
         fmt::format(R"("height": {}, "underwater": {}, "cover": {}, "misses": {})", extreme(), extreme(),
                     extreme(), triple()),
         fmt::format(R"("rays": [{{"material": "water", "hits": {}, "normals": {}}}])", triple(), triple())});
}

TEST_CASE("no accepted value poisons the engine: it stays under its ceiling, and recovers") {
    Studio city;
    city.numbered_city().sound("horn.wav", {noise(0.01)});
    city.set_scene(contents_of(city.scene()) + R"(
        [signal]
        square.product = ["var.x", "var.x", "count.pedestrian"]
        [emitter.wild]
        file = "fountain.wav"
        position = [{ "var.x" = [[-1e12, -1e12], [1e12, 1e12]] }, 0, 0]
        falloff = [{ cover = [[0, 0], [1, 1e12]] }, { height = [[0, 0], [1, 1e12]] }]
        pitch = { square = [[0, 0.125], [1e-30, 4]] }
        lowpass_hz = { "room.size" = [[0, 10], [1, 24000]] }
        gain_db = { "var.x" = [[0, -200], [1, 40]] })");

    check_property(40, [&] {
        LiveRig rig(city);
        rig.send_udp(snapshot());
        rig.run(0.4, [&] { rig.send_tcp(extreme_message()); });
        RC_ASSERT(rig.heard.peak_db() <= -1);
        for (const auto& [name, value] : rig.status().signals) {
            RC_ASSERT(std::isfinite(value));
        }

        rig.send_udp(snapshot({}, {R"("client_id": 2)"}));
        rig.run(1.2);
        RC_ASSERT(std::abs(rig.heard.after(1.4).channel_db(1)) < 0.2);
    });
}

}  // namespace
}  // namespace roomtone::test
