#pragma once

#include <string_view>

#include "core/base/result.h"

namespace google::protobuf {
class Descriptor;
}

namespace roomtone::wire {

/// Refuses what protobuf's parser lets through with another meaning. It skips a null in a list and flattens a
/// list of lists, which moves coordinates to other axes, and it takes a null in a map for 0. JavaScript
/// writes null for a NaN. `json` is a `type` that the parser has accepted.
Result<> check_json_elements(std::string_view json, const google::protobuf::Descriptor& type);

}  // namespace roomtone::wire
