#pragma once

#include <algorithm>
#include <chrono>

#include <fmt/format.h>

#include "support/process.h"

namespace roomtone::test::bench {

using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<double, std::milli>;

double milliseconds_for(const auto& work) {
    const auto start = Clock::now();
    work();
    return Milliseconds(Clock::now() - start).count();
}

[[nodiscard]] double median(std::vector<double> values);

double median_of(int runs, auto measure) {
    std::vector<double> values(runs);
    std::ranges::generate(values, measure);
    return median(std::move(values));
}

double median_milliseconds(int runs, const auto& work) {
    return median_of(runs, [&] { return milliseconds_for(work); });
}

/// To about as many digits as can be trusted.
[[nodiscard]] std::string figure(double value, std::string_view unit);
void print_row(std::string_view what, std::string_view measured);
void print_row(std::string_view what, double value, std::string_view unit);

/// Of a process that is running.
[[nodiscard]] double peak_megabytes(const Process& process);
[[nodiscard]] double cpu_seconds(const Process& process);
/// The share of a core that it uses meanwhile, in percent.
[[nodiscard]] double cpu_percent_during(const Process& process, const std::function<void()>& work);

/// A benchmark of something that failed would measure nothing. This throws instead.
void require(bool holds, const std::string& otherwise);

struct Command {
    std::vector<std::string> arguments;
    int runs = 3;
    int status = 0;  ///< That it must exit with.
    std::vector<std::string> environment;
};

/// Runs `roomtone`, and prints the medians of its time, its processor time and its memory.
void print_cost(std::string_view what, const Command& command);

}  // namespace roomtone::test::bench
