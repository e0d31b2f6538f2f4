/// Runs the whole engine and OpenAL Soft in turn on the same work, on one thread, and prints a table in
/// Markdown. With an argument, it runs only the races whose names have that in them.

#include <algorithm>
#include <ctime>
#include <iostream>
#include <span>

#include <fmt/format.h>
#include <hwy/targets.h>

#include "bench/race/work.h"

namespace roomtone::test {
namespace {

/// A turn is long enough to refill the caches, and holds a whole number of snapshots and reads of a stream.
constexpr int blocks_per_turn = 75;
constexpr int settling_turns = 2;

struct Lane {
    std::string name;
    std::unique_ptr<Runner> runner;
    /// The instruction set that our kernels are held to.
    std::int64_t target = 0;
    std::vector<double> microseconds;

    [[nodiscard]] double median() const {
        std::vector<double> sorted = microseconds;
        std::ranges::sort(sorted);
        return sorted[sorted.size() / 2];
    }
};

/// Of CPU, so that the time that another program has the core does not count.
double microseconds_for_a_block(Runner& runner) {
    const std::clock_t start = std::clock();
    for (int block = 0; block < blocks_per_turn; ++block) {
        runner.run_block();
    }
    return static_cast<double>(std::clock() - start) * 1e6 / CLOCKS_PER_SEC / blocks_per_turn;
}

void race(std::string_view name, const Work& work, const std::vector<std::string_view>& resamplers) {
    const auto targets = hwy::SupportedAndGeneratedTargets();
    std::vector<Lane> lanes;
    lanes.reserve(resamplers.size() + targets.size());
    for (const std::string_view resampler : resamplers) {
        lanes.push_back({std::string(resampler), openal_runner(work, resampler)});
    }
    for (const auto target : targets) {
        if (target != HWY_SCALAR && target != HWY_EMU128) {
            lanes.push_back({hwy::TargetName(target), roomtone_runner(work), target});
        }
    }
    for (int turn = 0; turn < static_cast<int>(Work::seconds / block_time.count()) / blocks_per_turn;
         ++turn) {
        for (Lane& lane : lanes) {
            hwy::SetSupportedTargetsForTest(lane.target);
            const double microseconds = microseconds_for_a_block(*lane.runner);
            if (turn < settling_turns) {
                continue;
            }
            lane.microseconds.push_back(microseconds);
            if (lane.runner->peak() < 1e-3F ||
                lane.runner->sounding() != work.voices.size() + work.streamed) {
                throw std::runtime_error(lane.name + " is not playing all of the work");
            }
        }
    }
    hwy::SetSupportedTargetsForTest(0);

    for (const Lane& ours : std::span(lanes).subspan(resamplers.size())) {
        std::vector<std::string> ratios;
        ratios.reserve(resamplers.size());
        for (const Lane& theirs : std::span(lanes).first(resamplers.size())) {
            ratios.push_back(fmt::format("{:.1f}x {} ({:.0f} µs)", theirs.median() / ours.median(),
                                         theirs.name, theirs.median()));
        }
        fmt::print("| {} | {} | {:.0f} µs | {:.1f} % | {} |\n", name, ours.name, ours.median(),
                   ours.median() / block_time.count() / 1e4, fmt::join(ratios, ", "));
        std::fflush(stdout);
    }
}

void run_races(std::string_view wanted) {
    const auto run = [&](std::string_view name, const Work& work,
                         const std::vector<std::string_view>& resamplers) {
        if (name.contains(wanted)) {
            race(name, work, resamplers);
        }
    };
    fmt::print("| Work | Kernels | A block | Of a core | Speed against {} |\n|---|---|---|---|---|\n",
               openal_version());
    run("1,024 voices", {1'024, 0, false}, {"23rd order Sinc", "Linear"});
    run("City: 18 streamed channels, 32 voices", {32, 18, false}, {"Linear"});
    run("64 voices, binaural", {64, 0, true}, {"23rd order Sinc", "Linear"});
    run("16,384 voices", {16'384, 0, false}, {});
}

}  // namespace
}  // namespace roomtone::test

int main(int argc, char** argv) {
    try {
        roomtone::test::run_races(argc > 1 ? argv[1] : "");
    } catch (const std::exception& error) {
        std::cerr << "roomtone-race: " << error.what() << '\n';
        return 1;
    }
}
