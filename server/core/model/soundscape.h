#pragma once

#include "core/base/diagnostics.h"
#include "core/base/range.h"
#include "core/base/units.h"
#include "core/base/vec3.h"
#include "core/model/catalogue.h"

namespace roomtone {

/// A soundscape as its file has it. Lengths are in the game's units, and on its axes.
struct Soundscape {
    /// Those nested deeper than this are not played.
    static constexpr std::size_t deepest_played = 8;

    struct Wave {
        std::string file;  ///< As typed, with any of Source's sound characters in front.
        Place place;
    };

    /// A loop, or with `every` a random sound.
    struct Sound {
        std::vector<Wave> waves;
        std::optional<Range> every;
        Range volume;
        Range pitch{100, 100};  ///< In percent.
        Range level;
        // The first of these that it has places it. With none it fills the speakers.
        bool anywhere = false;  ///< In a random direction from the listener.
        std::optional<Vec3> origin;
        std::optional<int> slot;
        double radius = 0;
    };

    /// Another soundscape, played as part of this one.
    struct Nested {
        std::string name;
        Place place;
        std::optional<SoundscapeId> id;  ///< Absent if there is none of that name.
        Range volume{1, 1};
        int slot_offset = 0;
        /// For all its sounds.
        std::optional<int> slot;
        /// For those of its sounds that have no position.
        std::optional<int> ambient_slot;
    };

    std::string name;
    Place place;
    std::optional<ReverbId> reverb;
    Gain reverb_gain;
    std::optional<MixerId> mixer;
    /// Without one, loops fade at a fixed slope.
    std::optional<Seconds> fade;
    std::vector<Sound> sounds;
    std::vector<Nested> nested;
};

/// The marks, and any slash, in front of a wave's path. Only #, which keeps it out of the reverb, means
/// anything here.
[[nodiscard]] constexpr std::string_view sound_characters_of(std::string_view wave) noexcept {
    return wave.substr(0, wave.find_first_not_of("*#)(^@><}!?$~/\\"));
}

using Soundscapes = Catalogue<SoundscapeId, Soundscape>;

}  // namespace roomtone
