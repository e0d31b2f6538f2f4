#pragma once

namespace roomtone::test {

/// How often this thread has allocated, freed or locked, in any library of the process.
[[nodiscard]] unsigned calls_trapped() noexcept;

int calls_trapped_in(const auto& work) {
    const unsigned before = calls_trapped();
    work();
    return static_cast<int>(calls_trapped() - before);
}

}  // namespace roomtone::test
