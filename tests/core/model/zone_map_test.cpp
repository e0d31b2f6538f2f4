#include "core/model/zone_map.h"

#include <algorithm>

#include <doctest/doctest.h>

#include "core/base/random.h"
#include "support/property.h"

namespace roomtone::test {
namespace {

std::shared_ptr<const Zone> random_zone(Random& random, Vec3 origin) {
    const auto size = [&] { return std::pow(10, random.between(-1, 3)); };
    const Vec3 center =
        origin + Vec3{random.between(-50, 50), random.between(-50, 50), random.between(-5, 5)};
    Zone zone{.priority = static_cast<double>(random.next() % 2)};
    zone.shape =
        random.next() % 2 == 0
            ? Shape(Sphere{center, size() / 9})
            : Shape(box_prism(center, {size(), size(), size()}, random.between(0, 90), all_axes.front()));
    return std::make_shared<const Zone>(zone);
}

TEST_CASE("the index finds the zones that a search of them all does, as they come, move and go") {
    check_property(20, [](std::uint64_t seed, bool far_out) {
        Random random(seed, "zones");
        const Vec3 origin{far_out ? -3e7 : 0, far_out ? 3e7 : 0, 0};
        const Scene scene;
        ZoneMap map(scene);
        constexpr std::uint32_t count = 100;
        std::size_t found = 0;
        for (int step = 0; step < 400; ++step) {
            auto zone = random.next() % 4 == 0 ? nullptr : random_zone(random, origin);
            map.swap(static_cast<ZoneId>(random.next() % count), zone);

            const Vec3 point =
                origin + Vec3{random.between(-60, 60), random.between(-60, 60), random.between(-6, 6)};
            std::vector<ZoneId> indexed;
            map.for_each_near(point, [&](ZoneId id, double distance) {
                if (distance <= 0) {
                    indexed.push_back(id);
                }
            });
            std::ranges::sort(indexed);
            std::vector<ZoneId> searched;
            for (std::uint32_t i = 0; i < count; ++i) {
                if (const auto& shape = map[ZoneId{i}].shape; shape && shape->distance_to(point) <= 0) {
                    searched.push_back(ZoneId{i});
                }
            }
            RC_ASSERT(indexed == searched);
            found += searched.size();
        }
        RC_ASSERT(found > 0U);
    });
}

}  // namespace
}  // namespace roomtone::test
