/// Times the real programs from outside, as their users meet them. Prints a table in Markdown.

#include <algorithm>
#include <array>
#include <cstdio>
#include <iostream>
#include <ranges>
#include <set>

#include <fmt/format.h>

#include "bench/parts.h"

int main(int argc, char** argv) try {
    using namespace roomtone::test::bench;
    const auto parts = std::to_array<std::pair<std::string_view, void (*)()>>({
        {"demo", demo},
        {"latency", latency},
        {"worst-block", worst_block},
        {"messages", messages},
        {"tuning", tuning},
        {"scenes", scenes},
        {"sounds", sounds},
        {"scripts", scripts},
        {"bank", bank},
        {"devices", devices},
    });
    const auto names = parts | std::views::keys;
    const std::set<std::string_view> wanted(argv + 1, argv + argc);
    if (!std::ranges::all_of(wanted, [&](auto name) { return std::ranges::contains(names, name); })) {
        fmt::print(stderr, "usage: roomtone-bench [{}]...\n", fmt::join(names, "|"));
        return 2;
    }
    fmt::print("| What | Measured |\n|---|---|\n");
    for (const auto& [name, run] : parts) {
        if (wanted.empty() ? run != devices : wanted.contains(name)) {
            run();
        }
    }
} catch (const std::exception& error) {
    std::cerr << "roomtone-bench: " << error.what() << '\n';
    return 1;
}
