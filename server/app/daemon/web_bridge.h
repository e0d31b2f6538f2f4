#pragma once

#include <optional>

#include "app/control/access.h"
#include "app/daemon/web_posters.h"
#include "io/net/web_server.h"

namespace roomtone {

/// Takes `port`. With none, it takes the usual one, or any that is free if that is in use.
Result<std::unique_ptr<WebServer>> open_web_port(std::optional<std::uint16_t> port,
                                                 std::span<const WebFile> files,
                                                 const std::filesystem::path& certificate);

/// Makes the web port's clients look like TCP's to the control thread. JSON is read and written on
/// the web thread, so that it delays no other game.
class WebBridge {
public:
    /// `post` is called on the web thread, and hands work to the control thread. The rest are called there.
    struct Ports {
        std::function<void(std::function<void()>)> post;
        /// False if the daemon takes no more messages.
        std::function<bool(std::string_view bytes, const Sender&)> receive;
        std::function<void(const std::string& reason, const Sender&)> refuse;
        std::function<void(std::uint64_t socket)> part_with;
        std::function<std::string()> metrics;

        // These are called on the web thread too, so that a health check is answered whatever else hangs.
        Access::RightOf right_of;
        std::function<bool(std::string_view token)> may_monitor;
        /// Why the page is not a 200. Empty if it is.
        std::function<std::string(WebPage)> trouble;
    };

    WebBridge(std::unique_ptr<WebServer> server, Ports ports);

    [[nodiscard]] std::uint16_t port() const { return server_->port(); }
    /// Call it often, on the control thread.
    void tick(Seconds now);

private:
    struct Message;

    [[nodiscard]] static Message read(std::string_view json, WebPeer peer);
    void show(WebServer* server, WebPage page, std::string_view token, WebPeer peer) const;
    void deliver(const Message& message);
    [[nodiscard]] Sender sender_of(const Message& message, HttpStatus if_error);

    Ports ports_;
    WebPosters posters_;
    Seconds now_{};
    std::unique_ptr<WebServer> server_;  ///< Last, so that its thread ends first.
};

}  // namespace roomtone
