#pragma once

#include <string>

#include "core/model/acoustics.h"
#include "core/model/axes.h"
#include "core/model/catalogue.h"
#include "core/model/parameter.h"

namespace roomtone {

/// A reverb that a zone or a soundscape asks for.
struct ReverbSetting {
    std::string name;
    double decay = 0;
    double level_db = 0;
    double damping = 0;
    double low_decay = 1;
    double pre_delay = 0;
    double size = 0;
    double reflections_db = limits::min_gain_db;

    [[nodiscard]] Tail tail() const noexcept;
    [[nodiscard]] Acoustics acoustics(const Axes& axes) const noexcept;
};

inline constexpr auto reverb_fields = std::to_array<Field<ReverbSetting>>({
    {&ReverbSetting::decay, {"decay", Unit::seconds, 0.1, 30, {1}, "The time to fall by 60 dB, at 1 kHz."}},
    {&ReverbSetting::level_db,
     {"level_db",
      Unit::decibels,
      limits::min_gain_db,
      20,
      {-6},
      "Its power from 500 Hz to 2 kHz, relative to that of steady sound sent to it."}},
    {&ReverbSetting::damping,
     {"damping", Unit::number, 0, 0.9, {0.4}, "The share by which the decay is shorter at 8 kHz."}},
    {&ReverbSetting::low_decay,
     {"low_decay", Unit::number, 0.25, 2, {1}, "The decay in the bass, as a multiple of `decay`."}},
    {&ReverbSetting::pre_delay,
     {"pre_delay",
      Unit::seconds,
      0,
      0.3,
      {0},
      "A wait before the tail, on top of the 9 ms that it always takes."}},
    {&ReverbSetting::reflections_db,
     {"reflections_db",
      Unit::decibels,
      limits::min_gain_db,
      6,
      {limits::min_gain_db},
      "The power of six early reflections together."}},
    {&ReverbSetting::size,
     {"size", Unit::length, 0, limits::magnitude, {10}, "The width of the room that they come from."}},
});

using Reverbs = Catalogue<ReverbId, ReverbSetting>;

/// The first of them stand for Source's dsp presets, in the order of their numbers.
[[nodiscard]] Reverbs built_in_reverbs(double metre);

inline constexpr std::size_t dsp_presets = 30;
inline constexpr ReverbId no_reverb{0};
/// Preset 1 follows the rays. Its own settings are for when there are none.
inline constexpr ReverbId automatic_reverb{1};

}  // namespace roomtone
