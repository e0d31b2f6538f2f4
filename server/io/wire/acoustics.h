#pragma once

#include "core/model/mix_plan.h"
#include "core/model/reverb_setting.h"
#include "roomtone/v1/roomtone.pb.h"

namespace roomtone::wire {

/// The blend of `rooms`, in our own terms and in those of other mixers.
void fill_acoustics(std::span<const RoomMix> rooms, const Reverbs& reverbs, v1::Acoustics& out);

}  // namespace roomtone::wire
