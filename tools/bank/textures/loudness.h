#pragma once

#include "bank/textures/synthesis.h"

namespace roomtone::bank {

/// Loudness is measured in blocks of this length, so nothing shorter has any.
inline constexpr std::size_t loudness_block_frames = frames_in(0.4);

/// Integrated loudness by ITU-R BS.1770, with every channel at a weight of 1.
/// It is minus infinity below the standard's gate of -70 LUFS.
[[nodiscard]] double lufs_of(const Planes& planes);

/// Frame after frame. The planes must be equally long.
[[nodiscard]] std::vector<float> interleave(const Planes& planes);

}  // namespace roomtone::bank
