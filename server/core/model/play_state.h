#pragma once

#include <cstdint>

namespace roomtone {

enum class PlayState : std::uint8_t { waiting, playing, paused, fading };

[[nodiscard]] constexpr bool may_start(PlayState state, bool plays_in_pause) noexcept {
    return state == PlayState::playing || (state == PlayState::paused && plays_in_pause);
}

}  // namespace roomtone
