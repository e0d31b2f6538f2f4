#include "app/control/soundscape_parts.h"

#include <utility>

namespace roomtone {
namespace {

/// What the soundscapes around one hand down to it.
struct Nesting {
    std::size_t depth = 0;
    double volume = 1;
    int slot_offset = 0;
    std::optional<int> slot;
    std::optional<int> ambient_slot;

    /// Volumes multiply and offsets add. Of each override, the outermost wins.
    [[nodiscard]] Nesting entering(const Soundscape::Nested& nested, Random& random) const {
        Nesting inner{depth + 1, volume * nested.volume.draw(random), slot_offset + nested.slot_offset, slot,
                      ambient_slot};
        if (nested.slot && !slot) {
            inner.slot = inner.ambient_slot = slot_offset + *nested.slot;
        }
        if (nested.ambient_slot && !ambient_slot) {
            inner.ambient_slot = slot_offset + *nested.ambient_slot;
        }
        return inner;
    }

    /// Negative for a sound that has none.
    [[nodiscard]] int slot_of(const Soundscape::Sound& sound) const {
        const int own = sound.slot ? slot_offset + *sound.slot : -1;
        return own < 0 ? ambient_slot.value_or(-1) : slot.value_or(own);
    }
};

void collect(const Soundscape& scape, const Nesting& nesting, const Soundscapes& soundscapes,
             const Positions& positions, Random& random, std::vector<SoundscapePart>& parts) {
    for (const Soundscape::Sound& sound : scape.sounds) {
        if (const int slot = nesting.slot_of(sound); sound.anywhere || sound.origin || slot < 0) {
            parts.push_back({&sound, nesting.volume, sound.origin});
        } else if (std::cmp_less(slot, positions.size()) && positions.at(slot)) {
            parts.push_back({&sound, nesting.volume, positions.at(slot)});
        }
    }
    for (const Soundscape::Nested& nested : scape.nested) {
        if (nested.id && nesting.depth < Soundscape::deepest_played) {
            collect(soundscapes[*nested.id], nesting.entering(nested, random), soundscapes, positions, random,
                    parts);
        }
    }
}

}  // namespace

std::vector<SoundscapePart> parts_of(SoundscapeId id, const Soundscapes& soundscapes,
                                     const Positions& positions, Random& random) {
    std::vector<SoundscapePart> parts;
    collect(soundscapes[id], {}, soundscapes, positions, random, parts);
    return parts;
}

}  // namespace roomtone
