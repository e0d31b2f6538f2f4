#pragma once

#include <string_view>

namespace google::protobuf {
class Message;
}

namespace roomtone::wire {

/// Reads JSON as programs usually write it, to the same message as protobuf's parser and many times faster.
/// False for a mistake, and for the rarer forms: escapes, text that is not ASCII, null, bytes, a key
/// given twice. `message` is then left half filled.
[[nodiscard]] bool read_plain_json(std::string_view json, google::protobuf::Message& message);

}  // namespace roomtone::wire
