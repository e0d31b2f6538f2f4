#pragma once

#include <cerrno>
#include <type_traits>

#include <poll.h>
#include <sys/socket.h>

#include "core/base/units.h"

/// Whole objects, between two runs of the same program, over a SOCK_SEQPACKET socket. Linux only.
namespace roomtone::packets {

/// Where the driver's process finds its end.
inline constexpr int driver_socket = 3;

/// Each block is asked for, so the socket always has room. If the other end has gone, `receive` tells.
template <typename T>
void send(int socket, const T& packet) noexcept {
    static_assert(std::is_trivially_copyable_v<T>);
    ::send(socket, &packet, sizeof packet, MSG_NOSIGNAL);
}

/// Waits for one. False if the other end has gone.
template <typename T>
[[nodiscard]] bool receive(int socket, T& packet) noexcept {
    ssize_t size = 0;
    while ((size = recv(socket, &packet, sizeof packet, 0)) < 0 && errno == EINTR) {
    }
    return size == sizeof packet;
}

/// Whether one of `events` comes in that time, or the other end goes. A negative socket only sleeps.
inline bool wait_for(int socket, short events, Seconds time) noexcept {
    const auto nanoseconds = std::chrono::ceil<std::chrono::nanoseconds>(std::max(time, Seconds{})).count();
    const timespec timeout{.tv_sec = nanoseconds / std::nano::den, .tv_nsec = nanoseconds % std::nano::den};
    pollfd watched{.fd = socket, .events = events};
    return ppoll(&watched, 1, &timeout, nullptr) > 0;
}

}  // namespace roomtone::packets
