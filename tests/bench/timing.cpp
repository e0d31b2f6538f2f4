#include "bench/timing.h"

#include <cstdio>
#include <stdexcept>
#include <thread>

#include <sys/resource.h>

#include "support/project.h"

namespace roomtone::test::bench {
namespace {

double cpu_milliseconds_of_children() {
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return 1e3 * static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           1e-3 * static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

}  // namespace

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values.at(values.size() / 2);
}

std::string figure(double value, std::string_view unit) {
    return fmt::format("{:.{}f} {}", value, value < 2 ? 2 : static_cast<int>(value < 20), unit);
}

void print_row(std::string_view what, std::string_view measured) {
    fmt::print("| {} | {} |\n", what, measured);
    std::fflush(stdout);
}

void print_row(std::string_view what, double value, std::string_view unit) {
    print_row(what, figure(value, unit));
}

double peak_megabytes(const Process& process) {
    const std::string status = contents_of(fmt::format("/proc/{}/status", process.pid()));
    const std::size_t at = status.find("VmHWM:");
    return at == std::string::npos ? 0 : std::stod(status.substr(at + 6)) * 1'024 / 1e6;
}

double cpu_seconds(const Process& process) {
    clockid_t clock{};
    timespec time{};
    require(clock_getcpuclockid(process.pid(), &clock) == 0 && clock_gettime(clock, &time) == 0,
            "a process has ended early: " + process.err());
    return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

double cpu_percent_during(const Process& process, const std::function<void()>& work) {
    const double before = cpu_seconds(process);
    const double seconds = milliseconds_for(work) / 1'000;
    return (cpu_seconds(process) - before) / seconds * 100;
}

void require(bool holds, const std::string& otherwise) {
    if (!holds) {
        throw std::runtime_error(otherwise);
    }
}

void print_cost(std::string_view what, const Command& command) {
    std::vector<std::string> words = command.arguments;
    words.insert(words.begin(), built("roomtone"));
    std::vector<double> times;
    std::vector<double> cpu_times;
    std::vector<double> peaks;
    for (int run = 0; run < command.runs; ++run) {
        const double cpu_before = cpu_milliseconds_of_children();
        const Clock::time_point start = Clock::now();
        Process process(words, command.environment);
        // The peak that is reported at its end would count this program's, from before the exec.
        double peak = 0;
        while (!process.has_ended()) {
            const double now = peak_megabytes(process);
            peak = now > 0 ? now : peak;
            std::this_thread::sleep_for(std::chrono::microseconds(500));
        }
        times.push_back(Milliseconds(Clock::now() - start).count());
        cpu_times.push_back(cpu_milliseconds_of_children() - cpu_before);
        peaks.push_back(peak);
        require(process.wait() == command.status,
                fmt::format("{}: {}", what, process.err().substr(0, 2'000)));
    }
    print_row(what, fmt::format("{}; {} of CPU; {}", figure(median(times), "ms"),
                                figure(median(cpu_times), "ms"), figure(median(peaks), "MB")));
}

}  // namespace roomtone::test::bench
