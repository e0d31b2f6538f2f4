#pragma once

#include <cstddef>
#include <string_view>

#include "core/base/result.h"

namespace roomtone {

namespace limits {
/// docs/limits.md states it.
inline constexpr std::size_t message_parts = 262'144;
}  // namespace limits

/// Protobuf builds all of a message before any list's length can be checked, and an empty part that is two
/// bytes to send takes hundreds to hold. So the parts are counted first.
namespace wire {

/// Of a ClientMessage. Bytes that are not one are left for the parser to refuse.
Result<> check_parts(std::string_view bytes);
Result<> check_json_parts(std::string_view json);

}  // namespace wire
}  // namespace roomtone
