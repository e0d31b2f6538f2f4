#pragma once

#include "bank/textures/synthesis.h"

namespace roomtone::bank {

/// Whose voice it is, and how hard it is driven.
struct Throat {
    double pitch = 120;    ///< Hertz.
    double size = 1;       ///< The vocal tract's length, where a man's is 1.
    double effort = 0;     ///< From 0, a murmur, to 1, a yell: the folds snap shut, and the voice brightens.
    double breath = 0.05;  ///< Turbulence at the folds.
    double jitter = 0.01;  ///< How far each cycle strays in length, as a share of it.
    double doubling = 0;   ///< How much weaker every other cycle is, which adds a growl an octave down.
    double roughness = 0;  ///< The depth of the fast flutter that marks a scream.
};

/// The first three formants of a man's vocal tract, in hertz.
using Formants = std::array<double, 3>;

/// A pose of the mouth and larynx. The voice glides from each to the next.
struct Gesture {
    double seconds = 0.1;
    Formants formants{500, 1500, 2500};
    double voicing = 1;
    double aspiration = 0;  ///< Breath through the open tract, as in "h".
    double friction = 0;    ///< Hiss at the teeth or the tongue, as in "s".
    double friction_hertz = 4000;
    double pitch = 1;  ///< A factor on the throat's.
};

/// Glottal pulses through a cascade of formants, at an RMS of 1.
[[nodiscard]] Signal utter(const Throat& throat, std::span<const Gesture> gestures, Random& random);

}  // namespace roomtone::bank
