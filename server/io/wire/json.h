#pragma once

#include <string>
#include <string_view>

#include "core/base/result.h"

namespace google::protobuf {
class Message;
}

namespace roomtone::wire {

/// Its bytes, with maps in order of key. Their usual order changes from run to run.
[[nodiscard]] std::string in_fixed_order(const google::protobuf::Message& message);

/// Protobuf's JSON form, on one line, with every field shown and maps in order of key.
[[nodiscard]] std::string to_json(const google::protobuf::Message& message);

/// Replaces `message`. An unknown field is an error.
Result<> from_json(std::string_view json, google::protobuf::Message& message);

}  // namespace roomtone::wire
