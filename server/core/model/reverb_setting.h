#pragma once

#include <string>

#include "core/model/catalogue.h"
#include "core/model/parameter.h"

namespace roomtone {

/// A reverb that a zone or a soundscape asks for.
struct ReverbSetting {
    std::string name;
    double decay = 0;
    double level_db = 0;
    double damping = 0;
};

inline constexpr auto reverb_fields = std::to_array<Field<ReverbSetting>>({
    {&ReverbSetting::decay, {"decay", Unit::seconds, 0.1, 30, {1}, "The time to fall by 60 dB, at 1 kHz."}},
    {&ReverbSetting::level_db,
     {"level_db",
      Unit::decibels,
      limits::min_gain_db,
      20,
      {-6},
      "Its power, relative to that of steady sound sent to it."}},
    {&ReverbSetting::damping,
     {"damping", Unit::number, 0, 0.9, {0.4}, "The share by which the decay is shorter at 8 kHz."}},
});

using Reverbs = Catalogue<ReverbId, ReverbSetting>;

/// The first of them stand for Source's dsp presets, in the order of their numbers.
[[nodiscard]] Reverbs built_in_reverbs();

inline constexpr std::size_t dsp_presets = 30;
/// Preset 1 follows the rays. Its own settings are for when there are none.
inline constexpr ReverbId automatic_reverb{1};

}  // namespace roomtone
