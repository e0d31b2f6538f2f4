#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "core/base/result.h"
#include "io/net/addresses.h"

namespace roomtone {

inline constexpr std::uint16_t default_web_port = 7461;

enum class HttpStatus : std::uint16_t {
    ok = 200,
    bad_request = 400,
    unauthorized = 401,
    forbidden = 403,
    not_found = 404,
    method_not_allowed = 405,
    request_timeout = 408,
    length_required = 411,
    content_too_large = 413,
    unprocessable_content = 422,
    upgrade_required = 426,
    service_unavailable = 503,
};

/// Served to GET. "/index.html" is also served as "/".
struct WebFile {
    std::string_view path;
    std::string_view content_type;
    std::string_view bytes;
};

/// The pages that are made afresh for each GET.
enum class WebPage : std::uint8_t { health, liveness, metrics };

/// One POST, one GET of a page, or one WebSocket.
struct WebPeer {
    std::uint64_t id = 0;
    bool websocket = false;
    /// It is on another host, and its connection has shown no token yet.
    bool stranger = false;
    /// Nothing for this machine. Any other speaks TLS.
    std::optional<Address> host;
};

/// Carries text messages over HTTP and WebSockets on one port, on a thread of its own.
/// After `start`, every handler runs on that thread, and only `post` may be called from any other.
class WebServer {
public:
    struct Handlers {
        /// Nothing more is read from a WebSocket until `resume`, so that messages cannot pile up.
        std::function<void(std::string_view message, WebPeer)> on_message;
        /// The WebSocket is about to be closed for this reason.
        std::function<void(const std::string& reason, WebPeer)> on_fault;
        /// Nothing more will come from this WebSocket.
        std::function<void(WebPeer)> on_close;
        /// Gives the JSON that tells a client why the server itself turns it away.
        std::function<std::string(const std::string& reason)> refusal;
        /// `token` is from its Authorization header.
        std::function<void(WebPage, std::string_view token, WebPeer)> on_page;
    };

    /// Port 0 takes any that is free. `files` must outlive the server. With a certificate and its key, in
    /// one PEM file, it also speaks TLS to other hosts. With none, it listens on loopback only.
    static Result<std::unique_ptr<WebServer>> listen(std::uint16_t port, std::span<const WebFile> files,
                                                     const std::filesystem::path& certificate = {});

    WebServer() = default;
    WebServer(const WebServer&) = delete;
    WebServer& operator=(const WebServer&) = delete;
    virtual ~WebServer() = default;

    [[nodiscard]] virtual std::uint16_t port() const = 0;
    virtual void start(Handlers handlers) = 0;
    virtual void post(std::function<void()> work) = 0;

    // These do nothing for a peer that has gone. A POST has gone once it is answered.
    /// Only a POST is told `status`.
    virtual void send(WebPeer peer, std::string_view json, HttpStatus status) = 0;
    virtual void send_page(WebPeer peer, HttpStatus status, std::string_view content_type,
                           std::string_view text) = 0;
    /// A stranger is heard no further, and is soon closed.
    virtual void resume(WebPeer peer) = 0;
    /// It has shown a token, so its connection is no longer a stranger's.
    virtual void trust(WebPeer peer) = 0;
};

}  // namespace roomtone
