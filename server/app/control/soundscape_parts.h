#pragma once

#include "core/model/soundscape.h"
#include "core/model/zone.h"

namespace roomtone {

/// One sound of a soundscape, with what the soundscapes around it have done to it.
struct SoundscapePart {
    const Soundscape::Sound* sound = nullptr;
    double volume = 1;
    std::optional<Vec3> position;
};

/// Every sound that the soundscape plays, nested ones too. Those at a position that is not set are left out.
[[nodiscard]] std::vector<SoundscapePart> parts_of(SoundscapeId id, const Soundscapes& soundscapes,
                                                   const Positions& positions, Random& random);

}  // namespace roomtone
