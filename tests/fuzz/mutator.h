#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace google::protobuf {
class Message;
}

namespace roomtone::fuzz {

/// The messages in `bytes`, each behind its length, as far as they are whole.
[[nodiscard]] std::vector<std::string> frames_in(std::string_view bytes);

/// Changes an input that is `head_size` bytes and then framed messages like `prototype`, and gives its new
/// size. Changing bytes blindly would nearly always spoil a length, so it mostly changes one field.
[[nodiscard]] std::size_t mutate_frames(const google::protobuf::Message& prototype, std::size_t head_size,
                                        std::span<char> room, std::size_t size, unsigned seed);

}  // namespace roomtone::fuzz
