#include <doctest/doctest.h>

#include "app/daemon/shedder.h"
#include "core/base/random.h"
#include "support/near.h"

namespace roomtone::test {
namespace {

/// A machine in simulated time. Its costs are shares of a block's time.
struct Machine {
    [[nodiscard]] std::size_t voices() const {
        return shedder.cap() == 0 ? wanted : std::min(wanted, shedder.cap());
    }
    [[nodiscard]] double cost() const {
        return fixed + per_voice * static_cast<double>(voices()) + (voices() > cliff ? 1 : 0);
    }

    void render(double work, double waiting = 0) {
        meter.add(block_time * (work + waiting));
        cpu += block_time * work;
        now += block_time * std::max(work + waiting, 1.0);
        if (now < next_look) {
            return;
        }
        next_look = now + Seconds{0.1};
        if (const auto load = gauge.read(meter.read(), cpu)) {
            const std::size_t before = shedder.cap();
            shedder.take(*load, voices());
            changes += shedder.cap() == before ? 0 : 1;
            overloads += before == 0 && shedder.cap() != 0 ? 1 : 0;
        }
    }

    /// Gives the share of that time that was spent too busy.
    double run(double seconds, double waiting = 0) {
        Seconds late{};
        for (const Seconds end = now + Seconds{seconds}; now < end;) {
            late += block_time * (cost() > 1 ? cost() : 0);
            render(cost() * (random.chance(0.5) ? 0.85 : 1.15), waiting);
        }
        return late.count() / seconds;
    }

    std::size_t wanted = 400;
    double fixed = 0.1;
    double per_voice = 0.001;
    /// Past this many, the voices no longer fit in the cache.
    std::size_t cliff = SIZE_MAX;

    BlockMeter meter;
    LoadGauge gauge;
    Shedder shedder;
    Random random{1, "machine"};
    Seconds now{};
    Seconds next_look{};
    Seconds cpu{};
    int changes = 0;
    int overloads = 0;
};

TEST_CASE_FIXTURE(Machine, "a load that creeps up is shed before any block is late") {
    for (; wanted < 3'000; wanted += 20) {
        CHECK(run(0.25) == 0);
    }
    CHECK(overloads == 1);
    CHECK(cost() == Near{Shedder::goal, 0.06});
    CHECK(gauge.smoothed() == Near{cost(), 0.03});
}

TEST_CASE_FIXTURE(Machine, "a sudden overload is shed within a second, and the cap then stays put") {
    run(1);
    REQUIRE(shedder.cap() == 0);
    wanted = 4'000;
    run(1);
    CHECK(cost() < Shedder::most_load);
    CHECK(cost() > 0.55);
    changes = 0;
    run(600);
    CHECK(changes == 0);

    SUBCASE("voices come back as the machine gets faster") {
        per_voice /= 10;
        run(8);
        CHECK(voices() == 4'000);
    }
    SUBCASE("the cap goes once the crowd has") {
        wanted = 100;
    }
    run(15);
    CHECK(shedder.cap() == 0);
    CHECK(overloads == 1);
}

TEST_CASE_FIXTURE(Machine, "slow blocks, a stopped process and a starved one shed nothing") {
    for (int i = 0; i < 20; ++i) {
        render(100);
        run(0.3 + i * 0.005);
    }
    render(cost(), 10'000);
    run(1);
    run(30, 3);
    CHECK(changes == 0);
    CHECK(gauge.smoothed() == Near{cost(), 0.03});
}

TEST_CASE_FIXTURE(Machine, "where giving voices back overloads it again, it tries less and less often") {
    wanted = 4'000;
    per_voice = 0.0001;
    cliff = 1'000;
    run(600);
    CHECK(run(3'600) < 0.005);
    CHECK(overloads == 1);
    CHECK(voices() > 300);
}

TEST_CASE_FIXTURE(Machine, "a crowd that keeps coming back finds the cap still there") {
    for (int visit = 0; visit < 50; ++visit) {
        wanted = 4'000;
        run(5);
        wanted = 100;
        run(20);
    }
    CHECK(overloads > 0);
    CHECK(overloads <= 6);
}

TEST_CASE_FIXTURE(Machine, "where voices are not the cost, some are kept, and it says that it cannot help") {
    fixed = 0.9;
    per_voice = 0.0001;
    wanted = 1'000;
    run(10);
    CHECK(static_cast<double>(voices()) == Near{82, 5});
    CHECK(shedder.is_helpless());
    fixed = 0.1;
    run(30);
    CHECK(shedder.cap() == 0);
    CHECK_FALSE(shedder.is_helpless());
}

TEST_CASE("the histogram tells a block just under a quarter of its time from one just over") {
    BlockMeter meter;
    for (const double share : {0.001, 0.249, 0.251, 100.0}) {
        meter.add(block_time * share);
    }
    const BlockTimes times = meter.read();
    const auto quarter = std::ranges::find(BlockTimes::shares, 0.25) - BlockTimes::shares.begin();
    for (const std::size_t bucket : std::array<std::size_t, 2>{0, BlockTimes::shares.size()}) {
        CHECK(times.buckets.at(bucket) == 1);
    }
    CHECK(times.buckets.at(quarter) == 1);
    CHECK(times.buckets.at(quarter + 1) == 1);
    CHECK(times.blocks == 4);
    CHECK(times.total / block_time == Near{100.501, 1e-6});
    CHECK(times.longest / block_time == Near{100, 1e-6});
}

}  // namespace
}  // namespace roomtone::test
