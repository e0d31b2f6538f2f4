#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/result.h"

namespace roomtone {

/// A message behind its length as a varint, which is how it goes over TCP.
[[nodiscard]] std::string framed(std::string_view message);

/// Cuts a byte stream back into messages. It holds only the bytes that have really arrived,
/// whatever length they claim.
class FrameReader {
public:
    explicit FrameReader(std::size_t max_message_bytes) : max_bytes_(max_message_bytes) {}

    void append(std::string_view bytes);
    /// The next message, valid until `append`, or nothing if it is not all here yet.
    /// After a failure the stream cannot be followed any further.
    Result<std::optional<std::string_view>> next();

private:
    std::string bytes_;
    std::size_t taken_ = 0;
    std::size_t max_bytes_;
};

}  // namespace roomtone
