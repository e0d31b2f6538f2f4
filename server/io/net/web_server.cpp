#include "io/net/web_server.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <map>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include <fcntl.h>
#include <libwebsockets.h>
#include <openssl/ssl.h>

#include "core/base/text.h"
#include "io/net/strangers.h"
#include "io/net/web_connection.h"

namespace roomtone {
namespace {

/// Nothing for this machine.
std::optional<Address> host_at(int socket) {
    // One that has already gone is left at 0.0.0.0, which is not this machine.
    sockaddr_in peer{};
    socklen_t size = sizeof peer;
    getpeername(socket, reinterpret_cast<sockaddr*>(&peer), &size);
    return other_host(ntohl(peer.sin_addr.s_addr));
}

void open_to_other_hosts(lws_context_creation_info& info, const std::filesystem::path& certificate) {
    info.iface = nullptr;
    info.options |= LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT;
    info.ssl_cert_filepath = info.ssl_private_key_filepath = certificate.c_str();
    info.ssl_options_set = SSL_OP_NO_TLSv1 | SSL_OP_NO_TLSv1_1 | SSL_OP_NO_RENEGOTIATION;
    info.alpn = "http/1.1";
    // Those that have been turned out keep their places for a moment.
    info.fd_limit_per_thread += 2 * limits::strangers;
}

class LwsServer final : public WebServer {
public:
    explicit LwsServer(std::span<const WebFile> files) : site_{.files = files} {}
    LwsServer(const LwsServer&) = delete;
    LwsServer& operator=(const LwsServer&) = delete;

    ~LwsServer() override {
        if (thread_.joinable()) {
            post([this] { stopping_ = true; });
            thread_.join();
        }
        connections_.clear();
        lws_context_destroy(context_);
    }

    Result<> open(std::uint16_t port, const std::filesystem::path& certificate) {
        static constexpr std::array<lws_protocols, 2> protocols{{{"roomtone", dispatch, 0, 65'536}, {}}};
        // With no pings, a client that only sends is not taken for dead.
        static constexpr lws_retry_bo_t no_pings{};
        lws_set_log_level(0, nullptr);
        lws_context_creation_info info{};
        info.user = this;
        info.iface = "127.0.0.1";
        info.port = port;
        info.protocols = protocols.data();
        info.options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS | LWS_SERVER_OPTION_DISABLE_IPV6 |
                       LWS_SERVER_OPTION_FAIL_UPON_UNABLE_TO_BIND;
        info.gid = info.uid = -1;
        // Twice the limit leaves room to tell those past it. Unset, the tables are as large as `ulimit -n`.
        info.fd_limit_per_thread = 2 * limits::web_connections;
        info.pt_serv_buf_size = 65'536;
        info.max_http_header_data = limits::web_header_bytes;
        info.timeout_secs_ah_idle = limits::web_header_time.count();
        info.timeout_secs = limits::web_idle_time.count();
        info.keepalive_timeout = limits::web_idle_time.count();
        info.retry_and_idle_policy = &no_pings;

        lws_context_creation_info plain = info;
        plain.port = CONTEXT_PORT_NO_LISTEN_SERVER;
        plain.vhost_name = "plain";
        if (!certificate.empty()) {
            open_to_other_hosts(info, certificate);
        }

        context_ = lws_create_context(&info);
        lws_vhost* const host = context_ ? lws_create_vhost(context_, &info) : nullptr;
        if (host && !certificate.empty()) {
            plain_ = lws_create_vhost(context_, &plain);
        }
        if (!host || (!certificate.empty() && !plain_)) {
            return errno == EADDRINUSE ? failure("port {} is in use", port)
                                       : failure("cannot listen on port {}: {}", port,
                                                 std::generic_category().message(errno));
        }
        port_ = static_cast<std::uint16_t>(lws_get_vhost_listen_port(host));
        return {};
    }

    [[nodiscard]] std::uint16_t port() const override { return port_; }

    void start(Handlers handlers) override {
        site_.handlers = std::move(handlers);
        thread_ = std::thread([this] {
            while (!stopping_ && lws_service(context_, 0) >= 0) {
                for (const auto& work : take_posted()) {
                    work();
                }
            }
        });
    }

    void post(std::function<void()> work) override {
        const std::scoped_lock lock(mutex_);
        posted_.push_back(std::move(work));
        if (posted_.size() == 1) {
            lws_cancel_service(context_);
        }
    }

    void send(WebPeer peer, std::string_view json, HttpStatus status) override {
        if (WebConnection* const connection = find(peer)) {
            connection->send(json, status);
        }
    }

    void send_page(WebPeer peer, HttpStatus status, std::string_view content_type,
                   std::string_view text) override {
        if (WebConnection* const connection = find(peer)) {
            connection->send_page(status, content_type, text);
        }
    }

    void resume(WebPeer peer) override {
        if (WebConnection* const connection = find(peer)) {
            connection->resume();
        }
    }

    void trust(WebPeer peer) override {
        if (WebConnection* const connection = find(peer)) {
            connection->trust();
            strangers_.remove(connection->stream());
        }
    }

private:
    std::vector<std::function<void()>> take_posted() {
        const std::scoped_lock lock(mutex_);
        return std::exchange(posted_, {});
    }

    WebConnection* find(WebPeer peer) {
        const auto found = std::ranges::find(connections_, peer.id,
                                             [](const auto& entry) { return entry.second.peer_id(); });
        return found == connections_.end() ? nullptr : &found->second;
    }

    WebConnection& admit(lws* stream) {
        const auto welcomed =
            std::ranges::count_if(connections_, [](const auto& entry) { return entry.second.has_place(); });
        return connections_
            .try_emplace(stream, stream, site_, std::cmp_less(welcomed, limits::web_connections),
                         std::nullopt)
            .first->second;
    }

    /// The port speaks only TLS, so this machine's callers are handed to a vhost that has no port and no TLS.
    /// It gets a copy of the socket, since libwebsockets closes the one that is turned down.
    bool keeps_caller(int socket) {
        if (plain_ == nullptr || host_at(socket)) {
            return true;
        }
        if (const int copy = fcntl(socket, F_DUPFD_CLOEXEC, 0); copy >= 0) {
            lws_adopt_socket_vhost(plain_, copy);
        }
        return false;
    }

    /// It comes before the handshake, so that one who never finishes that is timed too.
    void meet(lws* stream) {
        if (plain_ && lws_get_vhost(stream) != plain_) {
            const Address host = host_at(lws_get_socket_fd(stream)).value_or(Address{});
            connections_.try_emplace(stream, stream, site_, true, host);
            strangers_.add(stream, host, std::chrono::steady_clock::now());
            set_alarm();
        }
    }

    /// Wakes the thread each second for as long as any stranger may be waiting.
    void set_alarm() {
        if (!std::exchange(alarm_is_set_, true)) {
            lws_sul_schedule(context_, 0, &alarm_.entry, on_alarm, LWS_US_PER_SEC);
        }
    }

    static void on_alarm(lws_sorted_usec_list_t* entry) {
        LwsServer& server = *reinterpret_cast<Alarm*>(entry)->server;
        server.alarm_is_set_ = false;
        server.strangers_.close_overdue(std::chrono::steady_clock::now());
        if (!server.strangers_.empty()) {
            server.set_alarm();
        }
    }

    static int dispatch(lws* stream, lws_callback_reasons event, void* /*session*/, void* in,
                        std::size_t size) {
        auto* const server =
            stream ? static_cast<LwsServer*>(lws_context_user(lws_get_context(stream))) : nullptr;
        return !server || server->handle(stream, event, static_cast<char*>(in), size) ? 0 : -1;
    }

    /// False closes the connection.
    bool handle(lws* stream, lws_callback_reasons event, char* in, std::size_t size) {
        switch (event) {
            case LWS_CALLBACK_FILTER_NETWORK_CONNECTION:
                return keeps_caller(static_cast<int>(reinterpret_cast<std::intptr_t>(in)));
            case LWS_CALLBACK_SERVER_NEW_CLIENT_INSTANTIATED:
                meet(stream);
                return true;
            case LWS_CALLBACK_HTTP:
                return admit(stream).on_request();
            case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
                return upgrade(stream, in);
            case LWS_CALLBACK_RAW_ADOPT:
                return false;  // CONNECT.
            default:
                break;
        }
        const auto found = connections_.find(stream);
        if (found == connections_.end()) {
            return true;
        }
        WebConnection& connection = found->second;
        switch (event) {
            case LWS_CALLBACK_HTTP_BODY:
                connection.on_body({in, size});
                return true;
            case LWS_CALLBACK_HTTP_BODY_COMPLETION:
                return connection.on_body_end();
            case LWS_CALLBACK_RECEIVE:
                connection.on_fragment({in, size});
                return true;
            case LWS_CALLBACK_HTTP_WRITEABLE:
            case LWS_CALLBACK_SERVER_WRITEABLE:
                return connection.on_writable();
            case LWS_CALLBACK_TIMER:
                return connection.on_deadline();
            case LWS_CALLBACK_CLOSED:
            case LWS_CALLBACK_WSI_DESTROY:
                connection.on_close();
                connections_.erase(found);
                strangers_.remove(stream);
                return true;
            default:
                return true;
        }
    }

    bool upgrade(lws* stream, char* protocol) {
        // Some clients, such as Java's, offer HTTP/2 with every request. libwebsockets has no call that
        // declines it, but goes on in HTTP/1.1 if it then finds another name there.
        if (folded(protocol) == "h2c") {
            *protocol = '-';
            return true;
        }
        return folded(protocol) == "websocket" && admit(stream).on_upgrade();
    }

    struct Alarm {
        lws_sorted_usec_list_t entry{};
        LwsServer* server = nullptr;
    };

    WebSite site_;
    lws_context* context_ = nullptr;
    lws_vhost* plain_ = nullptr;  ///< Only when other hosts may call.
    std::uint16_t port_ = 0;
    std::map<lws*, WebConnection> connections_;  ///< Other hosts', and those that have made a request.
    /// libwebsockets then finds it hung up, whatever state it is in.
    Strangers<lws*> strangers_{[](lws* stream) { shutdown(lws_get_socket_fd(stream), SHUT_RDWR); }};
    Alarm alarm_{.server = this};
    bool alarm_is_set_ = false;
    bool stopping_ = false;
    std::mutex mutex_;
    std::vector<std::function<void()>> posted_;  ///< Guarded by `mutex_`.
    std::thread thread_;
};

}  // namespace

Result<std::unique_ptr<WebServer>> WebServer::listen(std::uint16_t port, std::span<const WebFile> files,
                                                     const std::filesystem::path& certificate) {
    auto server = std::make_unique<LwsServer>(files);
    return server->open(port, certificate).transform([&]() -> std::unique_ptr<WebServer> {
        return std::move(server);
    });
}

}  // namespace roomtone
