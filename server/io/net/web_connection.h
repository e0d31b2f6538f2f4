#pragma once

#include <deque>

#include "io/net/web_rules.h"

struct lws;

namespace roomtone {

/// What a web server's connections share.
struct WebSite {
    WebServer::Handlers handlers;
    std::span<const WebFile> files;
    std::uint64_t last_peer = 0;
};

/// One client's requests, one at a time, or its WebSocket. Each `on_` function handles one of
/// libwebsockets' events, and a false result closes the connection.
class WebConnection {
public:
    /// One that is not `welcome` is only told that there are too many.
    WebConnection(lws* stream, WebSite& site, bool welcome, std::optional<Address> host)
        : stream_(stream),
          site_(site),
          welcome_(welcome),
          peer_{.stranger = host.has_value(), .host = host} {}

    [[nodiscard]] std::uint64_t peer_id() const noexcept { return peer_.id; }
    [[nodiscard]] lws* stream() const noexcept { return stream_; }
    /// Whether it counts towards the limit on connections.
    [[nodiscard]] bool has_place() const noexcept { return welcome_ && !peer_.stranger; }

    bool on_request();
    void on_body(std::string_view bytes);
    bool on_body_end();
    bool on_upgrade();
    void on_fragment(std::string_view bytes);
    bool on_writable();
    bool on_deadline();
    void on_close() const;

    void send(std::string_view json, HttpStatus status);
    void send_page(HttpStatus status, std::string_view content_type, std::string_view text);
    void resume();
    void trust() noexcept { peer_.stranger = false; }

private:
    enum class State : std::uint8_t { idle, reading, waiting, answering, last_answer, websocket, closing };

    [[nodiscard]] WebVerdict verdict(WebRequest request) const;
    void await_answer();
    void refuse(const WebRefusal& refusal);
    void queue(std::string_view head, std::string_view body);
    bool write_next();
    void set_deadline(std::chrono::microseconds from_now);

    lws* stream_;
    WebSite& site_;
    bool welcome_;
    State state_ = State::idle;
    WebPeer peer_;
    bool body_to_come_ = false;
    bool head_only_ = false;
    std::string received_;
    /// Each begins with the room that libwebsockets needs for a frame's header.
    std::deque<std::string> unsent_;
    std::size_t unsent_bytes_ = 0;
};

}  // namespace roomtone
