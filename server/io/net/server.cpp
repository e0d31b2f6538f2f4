#include "io/net/server.h"

#include <algorithm>
#include <csignal>
#include <map>
#include <utility>

#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>
#include <asio/post.hpp>
#include <asio/signal_set.hpp>
#include <asio/steady_timer.hpp>

#include "io/net/connection.h"
#include "io/net/datagram_gate.h"
#include "io/net/strangers.h"

namespace roomtone {
namespace {

using asio::ip::tcp;
using asio::ip::udp;

class AsioServer final : public Server {
public:
    /// Throws std::system_error if the port cannot be had.
    AsioServer(const asio::ip::address_v4& address, std::uint16_t port)
        : acceptor_(context_, tcp::endpoint(address, port)),
          datagrams_(context_, udp::endpoint(address, acceptor_.local_endpoint().port())) {
        // Room for a burst. The system may grant less.
        datagrams_.set_option(udp::socket::receive_buffer_size(4 * limits::mebibyte));
        datagrams_.non_blocking(true);
    }

    [[nodiscard]] std::uint16_t port() const override { return acceptor_.local_endpoint().port(); }

    void run(Handlers handlers) override {
        handlers_ = std::move(handlers);
        asio::signal_set signals(context_, SIGINT, SIGTERM);
        // Asio takes a signal over even if it is ignored, which would undo nohup.
        if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) {
            signals.add(SIGHUP);
        }
        signals.async_wait([this](std::error_code error, int) {
            if (!error) {
                handlers_.on_signal();
            }
        });
        receive();
        on_tick();
        context_.run();
    }

    void stop() override { context_.stop(); }
    void post(std::function<void()> work) override { asio::post(context_, std::move(work)); }

    std::function<void(const std::string&)> way_back_to(Peer peer) override {
        return std::bind_front(&Connection::send, connections_.at(peer.id).lock());
    }

private:
    [[nodiscard]] std::shared_ptr<Connection> find(std::uint64_t id) const {
        const auto found = connections_.find(id);
        return found == connections_.end() ? nullptr : found->second.lock();
    }

    void on_tick() {
        // Accepting fails while there is no descriptor to spare. Trying again at once would spin.
        if (!accepting_) {
            accept();
        }
        strangers_.close_overdue(std::chrono::steady_clock::now());
        gate_.tick();
        handlers_.on_tick();
        timer_.expires_after(tick);
        timer_.async_wait([this](std::error_code) { on_tick(); });
    }

    void receive() {
        datagrams_.async_receive_from(
            asio::buffer(datagram_), sender_, [this](std::error_code error, std::size_t size) {
                // A whole turn's worth, or a busy connection would leave room for only one in each round.
                for (const auto turn_ends = Allowance::Clock::now() + Allowance::turn; !error;
                     size = datagrams_.receive_from(asio::buffer(datagram_), sender_, 0, error)) {
                    const std::uint32_t address = sender_.address().to_v4().to_uint();
                    gate_.receive({datagram_.data(), size}, {std::uint64_t{address} << 16U | sender_.port(),
                                                             true, other_host(address)});
                    if (Allowance::Clock::now() >= turn_ends) {
                        break;
                    }
                }
                receive();
            });
    }

    void accept() {
        accepting_ = true;
        acceptor_.async_accept(caller_, [this](std::error_code error, tcp::socket socket) {
            accepting_ = false;
            if (!error) {
                welcome(std::move(socket));
                accept();
            }
        });
    }

    void welcome(tcp::socket socket) {
        std::erase_if(connections_, [](const auto& entry) { return entry.second.expired(); });
        const Peer peer{++last_connection_, false, other_host(caller_.address().to_v4().to_uint())};
        const auto connection = std::make_shared<Connection>(std::move(socket), peer, handlers_);
        connections_.emplace(peer.id, connection);
        if (peer.host) {
            connection->hold_as_stranger([this, peer] {
                strangers_.remove(peer.id);
                return has_room_for(peer);
            });
            strangers_.add(peer.id, *peer.host, std::chrono::steady_clock::now());
        }
        if (peer.host || has_room_for(peer)) {
            connection->read();
        }
    }

    /// If there is none, it tells the peer. One that has never spoken gives way, so that a program which
    /// leaks connections does not lock the others out.
    bool has_room_for(Peer peer) {
        std::size_t known = 0;
        std::shared_ptr<Connection> oldest_mute;
        for (const auto& [id, entry] : connections_) {
            if (const auto connection = entry.lock();
                connection && connection->is_open() && !connection->is_stranger()) {
                ++known;
                oldest_mute = !oldest_mute && connection->is_mute() ? connection : oldest_mute;
            }
        }
        if (known <= limits::connections) {
            return true;
        }
        handlers_.on_fault(
            fmt::format("there are already {} connections, which is the limit", limits::connections),
            oldest_mute ? oldest_mute->peer() : peer);
        if (oldest_mute) {
            oldest_mute->close();
        }
        return oldest_mute != nullptr;
    }

    Handlers handlers_;
    DatagramGate gate_{handlers_};
    asio::io_context context_{1};
    tcp::acceptor acceptor_;
    udp::socket datagrams_;
    asio::steady_timer timer_{context_};
    std::array<char, 65'536> datagram_{};
    udp::endpoint sender_;
    tcp::endpoint caller_;
    std::map<std::uint64_t, std::weak_ptr<Connection>> connections_;
    Strangers<std::uint64_t> strangers_{[this](std::uint64_t id) {
        if (const auto connection = find(id)) {
            connection->close();
        }
    }};
    std::uint64_t last_connection_ = 0;
    bool accepting_ = false;
};

}  // namespace

Result<std::unique_ptr<Server>> Server::listen(std::uint16_t port, Reach reach) {
    const auto address =
        reach == Reach::loopback ? asio::ip::address_v4::loopback() : asio::ip::address_v4::any();
    // A port that was free for TCP may be taken for UDP, so "any" may need another try.
    for (int tries_left = port == 0 ? 20 : 0;; --tries_left) {
        try {
            return std::make_unique<AsioServer>(address, port);
        } catch (const std::system_error& error) {
            if (tries_left == 0) {
                return error.code() == asio::error::address_in_use
                           ? failure("port {} is in use", port)
                           : failure("cannot listen on port {}: {}", port, error.code().message());
            }
        }
    }
}

}  // namespace roomtone
