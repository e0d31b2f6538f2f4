#pragma once

#include <algorithm>
#include <chrono>

#include <fmt/format.h>

#include "support/process.h"

namespace roomtone::test {

using Clock = std::chrono::steady_clock;

double milliseconds_for(const auto& work) {
    const auto start = Clock::now();
    work();
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

double median_of(int runs, auto measure) {
    std::vector<double> values(runs);
    std::ranges::generate(values, measure);
    std::ranges::sort(values);
    return values[values.size() / 2];
}

double median_milliseconds(int runs, const auto& work) {
    return median_of(runs, [&] { return milliseconds_for(work); });
}

inline void print_row(std::string_view what, double value, std::string_view unit) {
    fmt::print("| {} | {:.{}f} {} |\n", what, value, value < 1 ? 2 : static_cast<int>(value < 20), unit);
    std::fflush(stdout);
}

inline void run_or_throw(const std::vector<std::string>& arguments) {
    if (const Outcome outcome = run_roomtone(arguments); outcome.status != 0) {
        throw std::runtime_error(outcome.err);
    }
}

/// The benchmark of `set`, reloading and recordings.
void tuning();
/// That of sound servers which die, freeze and come back.
void devices();

}  // namespace roomtone::test
