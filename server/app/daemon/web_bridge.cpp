#include "app/daemon/web_bridge.h"

#include "app/daemon/log.h"
#include "app/daemon/metrics.h"
#include "core/base/files.h"
#include "io/net/strangers.h"
#include "io/wire/json.h"
#include "roomtone/v1/roomtone.pb.h"

namespace roomtone {
namespace {

/// Apart from those of TCP, which count up from 1, and of UDP, which have 48 bits.
std::uint64_t socket_of(WebPeer peer) {
    return std::uint64_t{1} << 63U | peer.id;
}

std::string error_json(const std::string& reason) {
    v1::ServerMessage message;
    message.mutable_error()->set_message(reason);
    return wire::to_json(message);
}

}  // namespace

Result<std::unique_ptr<WebServer>> open_web_port(std::optional<std::uint16_t> port,
                                                 std::span<const WebFile> files,
                                                 const std::filesystem::path& certificate) {
    auto server = WebServer::listen(port.value_or(default_web_port), files, certificate);
    if (server) {
        return server;
    }
    if (port) {
        return failure("{}; choose another with --web-port, or web_port in the machine file", server.error());
    }
    log::warn(server.error() + ", so the web port is another; choose one with --web-port");
    return WebServer::listen(0, files, certificate);
}

struct WebBridge::Message {
    WebPeer peer;
    /// Of a ClientMessage.
    Result<std::string> bytes;
    std::uint64_t client_id = 0;
    bool has_zones = false;
    /// A POST always needs an answer, and success is only answered for a message with an id.
    bool borrows_id = false;
    std::string token;
};

WebBridge::WebBridge(std::unique_ptr<WebServer> server, Ports ports)
    : ports_(std::move(ports)), posters_(ports_.part_with), server_(std::move(server)) {
    server_->start({
        .on_message =
            [this](std::string_view json, WebPeer peer) {
                ports_.post([this, message = read(json, peer)] { deliver(message); });
            },
        .on_fault =
            [this](const std::string& reason, WebPeer peer) {
                ports_.post([=, this] { ports_.refuse(reason, {.socket = socket_of(peer)}); });
            },
        .on_close = [this](WebPeer peer) { ports_.post([=, this] { ports_.part_with(socket_of(peer)); }); },
        .refusal = error_json,
        .on_page = std::bind_front(&WebBridge::show, this, server_.get()),
    });
}

void WebBridge::tick(Seconds now) {
    now_ = now;
    posters_.forget_silent(now);
}

WebBridge::Message WebBridge::read(std::string_view json, WebPeer peer) {
    // Windows' tools put one in front of what they save or send.
    json.remove_prefix(json.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
    v1::ClientMessage in;
    if (const auto parsed = wire::from_json(json, in); !parsed) {
        if (peer.stranger) {
            return {peer, failure("{}", stranger_refusal)};
        }
        // The parser quotes the text around a mistake, and refusals are logged.
        const bool is_secret = json.contains("token");
        return {peer, failure("it is not a ClientMessage in JSON: {}",
                              is_secret ? "it may hold a token, so it is not quoted" : parsed.error())};
    }
    if (in.has_subscribe() && !peer.websocket) {
        return {peer, failure("a POST has one answer, so subscribe over the WebSocket at /socket")};
    }
    const bool borrows_id = in.id() == 0 && !peer.websocket;
    if (borrows_id) {
        in.set_id(1);
    }
    return {peer, in.SerializeAsString(), in.client_id(), in.has_zones(), borrows_id, in.token()};
}

void WebBridge::show(WebServer* server, WebPage page, std::string_view token, WebPeer peer) const {
    constexpr std::string_view words = "text/plain; charset=utf-8";
    if (peer.host && !ports_.may_monitor(token)) {
        server->send_page(
            peer, HttpStatus::unauthorized, words,
            "from another host, this needs the monitoring token, as Authorization: Bearer TOKEN\n");
        return;
    }
    server->trust(peer);
    if (page == WebPage::metrics) {
        ports_.post([=, this] {
            server->post([server, peer, text = ports_.metrics()] {
                server->send_page(peer, HttpStatus::ok, metrics_content_type, text);
            });
        });
    } else if (const std::string trouble = ports_.trouble(page); trouble.empty()) {
        server->send_page(peer, HttpStatus::ok, words, "ok\n");
    } else {
        server->send_page(peer, HttpStatus::service_unavailable, words, trouble + '\n');
    }
}

void WebBridge::deliver(const Message& message) {
    if (!message.bytes) {
        ports_.refuse(message.bytes.error(), sender_of(message, HttpStatus::bad_request));
    } else {
        Sender sender = sender_of(message, HttpStatus::unprocessable_content);
        const bool is_known = !message.peer.host || ports_.right_of(message.token, false) != Right::none;
        if (is_known && message.peer.stranger) {
            server_->post([server = server_.get(), peer = message.peer] { server->trust(peer); });
        }
        if (is_known && !message.peer.websocket) {
            posters_.hear(message.client_id, now_);
            sender.socket = message.has_zones ? posters_.socket_of(message.client_id, sender.socket, now_)
                                              : sender.socket;
        }
        // An answer that was given stands, since a POST takes only its first.
        if (!ports_.receive(*message.bytes, sender) && !message.peer.websocket) {
            server_->post([server = server_.get(), peer = message.peer] {
                server->send(peer, error_json("the daemon is closing"), HttpStatus::service_unavailable);
            });
        }
    }
    if (message.peer.websocket) {
        server_->post([server = server_.get(), peer = message.peer] { server->resume(peer); });
    }
}

Sender WebBridge::sender_of(const Message& message, HttpStatus if_error) {
    const auto send = [server = server_.get(), peer = message.peer, borrows_id = message.borrows_id,
                       if_error](const std::string& bytes) {
        v1::ServerMessage out;
        if (!out.ParseFromString(bytes)) {
            out.mutable_error()->set_message("the answer holds text that is not UTF-8");
        }
        if (borrows_id) {
            out.clear_id();
        }
        server->send(peer, wire::to_json(out), out.has_error() ? if_error : HttpStatus::ok);
    };
    return {.socket = socket_of(message.peer),
            .kind = message.peer.websocket ? Sender::Kind::connection : Sender::Kind::request,
            .host = dotted(message.peer.host),
            .encrypted = message.peer.host.has_value(),
            .answer = [this, send](const std::string& bytes) { server_->post([=] { send(bytes); }); }};
}

}  // namespace roomtone
