#pragma once

#include "io/wire/checks.h"
#include "io/wire/message.h"
#include "roomtone/v1/roomtone.pb.h"

namespace roomtone::wire {

[[nodiscard]] inline Vec3 to_vec3(const v1::Vec3& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

[[nodiscard]] Positions read_positions(std::string_view field,
                                       const google::protobuf::Map<std::uint32_t, v1::Vec3>& in,
                                       Checks& checks);

[[nodiscard]] Zones read_zones(const v1::Zones& in, Checks& checks);

}  // namespace roomtone::wire
