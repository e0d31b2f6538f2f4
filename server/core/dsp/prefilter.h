#pragma once

#include <cstddef>
#include <span>

namespace roomtone {

/// The most taps that a prefilter has on each side of its middle.
inline constexpr std::size_t max_prefilter_reach = 56;
/// The sizes of the two for speeds near normal. A loop of known length keeps its taps in registers.
inline constexpr std::size_t open_prefilter_taps = 8;
inline constexpr std::size_t steep_prefilter_taps = 11;

/// The symmetric filter that a sound goes through before it is interpolated at this speed: its middle tap,
/// then those on one side.
///
/// The interpolator is smooth, which keeps its images low, and so it dulls the top. This makes up for that,
/// and takes out whatever the speed would fold back below 20 kHz.
[[nodiscard]] std::span<const float> prefilter_for(float speed) noexcept;

}  // namespace roomtone
