#pragma once

#include "app/offline/player.h"

namespace roomtone::fuzz {

void require_under_ceiling(const Block& block);

/// Requires that of the next blocks. It stops at one that cannot be made.
void listen_to(Player& player, int blocks);

/// Does all that `check` does with that text as the scene, and plays a moment of it if it has no error.
void check_and_play(const std::filesystem::path& scene, SceneTexts texts);

}  // namespace roomtone::fuzz
