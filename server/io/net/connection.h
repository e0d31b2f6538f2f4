#pragma once

#include <array>
#include <memory>
#include <utility>  // Asio 1.22 uses std::exchange without including this.

#include <asio/ip/tcp.hpp>
#include <asio/steady_timer.hpp>

#include "core/base/limits.h"
#include "io/net/allowance.h"
#include "io/net/framing.h"
#include "io/net/server.h"

namespace roomtone {

/// One client's TCP stream. Its pending reads and writes keep it alive, as does whoever owes it an answer.
/// When none is left the socket closes.
class Connection : public std::enable_shared_from_this<Connection> {
public:
    Connection(asio::ip::tcp::socket socket, Peer peer, const Server::Handlers& handlers);

    /// Until a message of its has been let in, it may send little. Then `on_known` says whether it may stay.
    void hold_as_stranger(std::function<bool()> on_known) { on_known_ = std::move(on_known); }
    [[nodiscard]] bool is_stranger() const noexcept { return on_known_ != nullptr; }
    /// It has had time to send a message, and never has.
    [[nodiscard]] bool is_mute() const {
        return mute_since_ && Clock::now() - *mute_since_ > limits::mute_time;
    }
    [[nodiscard]] bool is_open() const { return socket_.is_open(); }
    [[nodiscard]] Peer peer() const noexcept { return peer_; }

    void read();
    void close();
    void send(std::string_view message);

private:
    using Clock = Allowance::Clock;
    enum class Delivery : std::uint8_t { made, unfinished, last };

    /// Delivers what has come, as far as its turn and its allowance go.
    void take_turn();
    Delivery deliver_next();
    void write();
    void hang_up();
    void discard_the_rest();

    asio::ip::tcp::socket socket_;
    Peer peer_;
    const Server::Handlers& handlers_;
    std::function<bool()> on_known_;
    Allowance allowance_;
    asio::steady_timer pause_;
    std::optional<Clock::time_point> mute_since_ = Clock::now();
    std::size_t received_bytes_ = 0;
    bool hanging_up_ = false;
    FrameReader frames_{limits::message_bytes};
    std::array<char, 32'768> received_{};
    std::string writing_;
    std::string queued_;
};

}  // namespace roomtone
