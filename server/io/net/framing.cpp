#include "io/net/framing.h"

#include <cstdint>
#include <utility>

namespace roomtone {
namespace {

constexpr unsigned more_follows = 0x80;
constexpr std::size_t longest_prefix = 5;

}  // namespace

std::string framed(std::string_view message) {
    std::string frame;
    std::size_t size = message.size();
    for (; size >= more_follows; size >>= 7U) {
        frame.push_back(static_cast<char>(size | more_follows));
    }
    frame.push_back(static_cast<char>(size));
    return frame.append(message);
}

void FrameReader::append(std::string_view bytes) {
    bytes_.erase(0, std::exchange(taken_, 0));
    bytes_.append(bytes);
}

Result<std::optional<std::string_view>> FrameReader::next() {
    const std::string_view rest = std::string_view(bytes_).substr(taken_);
    std::uint64_t size = 0;
    for (std::size_t i = 0; i < rest.size(); ++i) {
        const auto byte = static_cast<unsigned char>(rest[i]);
        size |= std::uint64_t{byte & ~more_follows} << (7 * i);
        if ((byte & more_follows) != 0) {
            if (i + 1 == longest_prefix) {
                return failure("its length is not a varint within the limit of {} bytes", max_bytes_);
            }
            continue;
        }
        if (size > max_bytes_) {
            return failure("it is {} bytes, and the limit is {}", size, max_bytes_);
        }
        if (rest.size() - (i + 1) < size) {
            break;
        }
        taken_ += i + 1 + size;
        return rest.substr(i + 1, size);
    }
    return std::nullopt;
}

}  // namespace roomtone
