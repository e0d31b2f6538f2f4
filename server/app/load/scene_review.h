#pragma once

#include "app/load/scene_loader.h"

namespace roomtone {

/// Warns of what is likely a slip in a scene that loads: sounds that can never play, signals that nothing
/// sets, hours and variables that nothing follows, and loops whose seam can be heard. `sent` has the signals
/// that a game was seen to send, if known.
void review_scene(const LoadedScene& loaded, const std::set<std::string>* sent, Diagnostics& diagnostics);

/// The variables and counts that it follows, which neither its clock nor its script sets.
[[nodiscard]] std::set<std::string> asked_of_the_game(const LoadedScene& loaded);

}  // namespace roomtone
