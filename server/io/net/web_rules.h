#pragma once

#include <chrono>
#include <variant>

#include "core/base/limits.h"
#include "io/net/web_server.h"

namespace roomtone {

/// docs/limits.md states each of these.
namespace limits {
inline constexpr std::size_t web_connections = 64;
inline constexpr std::size_t web_header_bytes = 16'384;
inline constexpr std::chrono::seconds web_header_time{5};
inline constexpr std::chrono::seconds web_body_time{10};
inline constexpr std::chrono::seconds web_answer_time{60};
inline constexpr std::chrono::seconds web_idle_time{60};
}  // namespace limits

/// What a request's headers say. One that is absent is empty.
struct WebRequest {
    enum class Method : std::uint8_t { get, head, post, other };

    Method method = Method::other;
    std::string path;
    std::string host;
    std::string origin;
    std::string content_length;
    bool chunked = false;
    bool websocket = false;
    /// It is from another host, over TLS.
    bool remote = false;
    bool stranger = false;
};

struct WebRefusal {
    HttpStatus status = HttpStatus::bad_request;
    std::string reason;
    /// Whole lines that the status calls for.
    std::string_view headers;
};

/// The request is a message, or opens a WebSocket.
struct WebMessages {};

using WebVerdict = std::variant<WebMessages, WebFile, WebPage, WebRefusal>;

[[nodiscard]] WebVerdict judge(const WebRequest& request, std::span<const WebFile> files);

/// The token in an Authorization header. Empty unless it is a Bearer's.
[[nodiscard]] std::string_view bearer_token(std::string_view authorization);

/// All that goes before a body. `headers` are further whole lines.
[[nodiscard]] std::string response_head(HttpStatus status, std::string_view content_type, std::size_t length,
                                        std::string_view headers);

}  // namespace roomtone
