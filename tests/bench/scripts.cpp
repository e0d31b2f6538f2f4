/// Long scripts, as a game would write them.

#include <cmath>
#include <fstream>

#include "bench/parts.h"
#include "bench/timing.h"
#include "support/geometry.h"
#include "support/studio.h"

namespace roomtone::test::bench {
namespace {

constexpr std::size_t rays = 16;
constexpr std::size_t people = 30;

/// Ten seconds of pacing about a hall, in a crowd.
std::vector<std::string> one_lap() {
    const Geometry hall = Geometry{}.room("stone", {-19, -16, -2}, {21, 18, 5});
    std::vector<std::string> frames(600);
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const Vec3 place{5 * std::sin(static_cast<double>(i) / 95.5), 0, 0};
        Samples offsets = noise(0.01, i / 60);
        offsets.resize(3 * people);
        std::ranges::for_each(offsets, [](float& offset) { offset *= 100; });
        frames[i] =
            snapshot({listener(place), hall.rays_from(place, Geometry::next_directions(i * rays, rays)),
                      fmt::format(R"("populations": [{{"kind": "pedestrian", "offsets": [{}]}}])",
                                  fmt::join(offsets, ","))});
    }
    return frames;
}

}  // namespace

void scripts() {
    Studio studio(R"(
        crowd.murmur = { kind = "pedestrian", tiers = [{ file = "a.wav", fade_in = [3, 10] }] }
        swarm.chatter = { kind = "pedestrian", clips = "a.wav", rate = 0.1, gain_db = -12 })");
    studio.sound("a.wav", {noise(2)});
    const std::vector<std::string> lap = one_lap();
    const std::string script = studio / "long.jsonl";
    for (const std::size_t minutes : {6, 60}) {
        {
            std::ofstream file(script);
            for (std::size_t frame = 0; frame < minutes * 3'600; ++frame) {
                file << Script{}.at(static_cast<double>(frame) / 60, lap[frame % lap.size()]).text;
            }
        }
        print_cost(
            fmt::format("`render` of a {}-minute script of {} MB: 60 snapshots a second, each with {} rays "
                        "and {} people",
                        minutes, std::filesystem::file_size(script) / 1'000'000, rays, people),
            {{"render", studio.scene(), script, "-o", "/dev/null"}, 1});
    }
}

}  // namespace roomtone::test::bench
