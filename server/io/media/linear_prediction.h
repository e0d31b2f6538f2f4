#pragma once

#include <span>
#include <vector>

namespace roomtone {

/// Whether `head` carries on from `tail` as smoothly as each carries on within itself.
[[nodiscard]] bool flows_into(std::span<const float> tail, std::span<const float> head);

/// How `sound` would have gone on for `frames` more.
[[nodiscard]] std::vector<float> carried_on(std::span<const float> sound, std::size_t frames);

/// The same, dying away. Added after its end, this takes the click out of an abrupt stop and leaves the
/// sound itself untouched.
[[nodiscard]] std::vector<float> lead_out(std::span<const float> sound, std::size_t frames);

/// The same before its start, which keeps an attack that a fade-in would blunt.
[[nodiscard]] std::vector<float> lead_in(std::span<const float> sound, std::size_t frames);

/// Three milliseconds: the shortest lead that does not click at any pitch or sample rate.
[[nodiscard]] constexpr std::size_t lead_frames(int rate) noexcept {
    return static_cast<std::size_t>(rate) * 3 / 1'000 + 1;
}

}  // namespace roomtone
