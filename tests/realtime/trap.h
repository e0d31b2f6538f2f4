#pragma once

#include <functional>

namespace roomtone::test {

/// How often this thread has allocated, freed or locked, in any library of the process.
[[nodiscard]] unsigned calls_trapped() noexcept;

/// It is not inline, or the compiler could move an allocation out from between the two counts.
[[nodiscard]] int calls_trapped_in(const std::function<void()>& work);

}  // namespace roomtone::test
