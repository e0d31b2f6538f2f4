#include "io/net/connection.h"

#include <algorithm>
#include <tuple>

#include <asio/write.hpp>

#include "io/net/strangers.h"

namespace roomtone {
namespace {

/// How long a client that is turned away may go on sending.
constexpr std::chrono::seconds longest_goodbye{2};

/// No encoder begins a message so. As a frame, such text would be waited on for ever, or be misread: a web
/// page could spell a message in the path of a request.
bool is_for_the_web_port(std::string_view first_bytes) {
    return std::ranges::any_of(std::array{"GET /", "HEAD /", "POST /", "OPTIONS /", "{\"", "{ ", "{\n"},
                               [&](const char* start) { return first_bytes.starts_with(start); });
}

}  // namespace

Connection::Connection(asio::ip::tcp::socket socket, Peer peer, const Server::Handlers& handlers)
    : socket_(std::move(socket)), peer_(peer), handlers_(handlers), pause_(socket_.get_executor()) {
    std::error_code ignored;
    std::ignore = socket_.set_option(asio::ip::tcp::no_delay(true), ignored);
    // A host that is switched off closes nothing.
    std::ignore = socket_.set_option(asio::socket_base::keep_alive(true), ignored);
    constexpr int seconds_before_probing = 60;
    setsockopt(socket_.native_handle(), IPPROTO_TCP, TCP_KEEPIDLE, &seconds_before_probing, sizeof(int));
}

void Connection::close() {
    std::error_code ignored;
    std::ignore = socket_.close(ignored);
}

void Connection::read() {
    const auto take = [self = shared_from_this()](std::error_code error, std::size_t size) {
        const std::string_view bytes(self->received_.data(), size);
        if (error) {
            self->handlers_.on_close(self->peer_);
        } else if (self->received_bytes_ == 0 && !self->is_stranger() && is_for_the_web_port(bytes)) {
            self->handlers_.on_fault("this port takes Protocol Buffers; HTTP and JSON go to the web port",
                                     self->peer_);
            self->hang_up();
        } else {
            self->frames_.append(bytes);
            self->received_bytes_ += size;
            self->take_turn();
        }
    };
    socket_.async_read_some(asio::buffer(received_), take);
}

/// Closing on bytes that are still coming would reset the connection, and the client would never learn why.
void Connection::hang_up() {
    handlers_.on_close(peer_);
    if (is_stranger() || !socket_.is_open()) {
        return;
    }
    hanging_up_ = true;
    if (writing_.empty()) {
        write();
    }
    pause_.expires_after(longest_goodbye);
    pause_.async_wait([weak = weak_from_this()](std::error_code) {
        if (const auto self = weak.lock()) {
            self->close();
        }
    });
    discard_the_rest();
}

void Connection::discard_the_rest() {
    socket_.async_read_some(asio::buffer(received_),
                            [self = shared_from_this()](std::error_code error, std::size_t) {
                                if (!error) {
                                    self->discard_the_rest();
                                }
                            });
}

void Connection::take_turn() {
    Clock::time_point now = Clock::now();
    for (const auto turn_ends = now + Allowance::turn; now < turn_ends && allowance_.ready_at() <= now;) {
        switch (deliver_next()) {
            case Delivery::unfinished:
                read();
                return;
            case Delivery::last:
                hang_up();
                return;
            case Delivery::made:
                break;
        }
        const Clock::time_point began = std::exchange(now, Clock::now());
        allowance_.spend(began, now);
    }
    // Meanwhile nothing is read, so TCP holds the sender back. The margin saves waking for each message.
    pause_.expires_at(allowance_.ready_at() + Allowance::turn);
    pause_.async_wait([self = shared_from_this()](std::error_code) { self->take_turn(); });
}

Connection::Delivery Connection::deliver_next() {
    if (!socket_.is_open()) {
        return Delivery::last;
    }
    const auto frame = frames_.next();
    if (is_stranger() && (!frame || (!*frame && received_bytes_ > limits::stranger_message_bytes))) {
        handlers_.on_fault(std::string(stranger_refusal), peer_);
        return Delivery::last;
    }
    if (!frame) {
        handlers_.on_fault(frame.error(), peer_);
        return Delivery::last;
    }
    if (!*frame) {
        return Delivery::unfinished;
    }
    mute_since_.reset();
    const bool may_stay =
        handlers_.on_message(**frame, peer_) && (!is_stranger() || std::exchange(on_known_, nullptr)());
    return may_stay ? Delivery::made : Delivery::last;
}

void Connection::send(std::string_view message) {
    if (!socket_.is_open()) {
        return;
    }
    if (queued_.size() > limits::unsent_bytes) {
        close();
        handlers_.on_fault(fmt::format("its sender has left over {} MiB of answers unread",
                                       limits::unsent_bytes / limits::mebibyte),
                           peer_);
        return;
    }
    queued_ += framed(message);
    if (writing_.empty()) {
        write();
    }
}

void Connection::write() {
    writing_ = std::exchange(queued_, {});
    if (writing_.empty()) {
        if (std::error_code ignored; hanging_up_) {
            std::ignore = socket_.shutdown(asio::socket_base::shutdown_send, ignored);
        }
        return;
    }
    // Asio's own 64 KiB at a time would fall behind the answers of one turn, however fast they were read.
    const auto all_at_once = [](std::error_code error, std::size_t) { return error ? 0 : SIZE_MAX; };
    asio::async_write(socket_, asio::buffer(writing_), all_at_once,
                      [self = shared_from_this()](std::error_code error, std::size_t) {
                          self->writing_.clear();
                          if (!error) {
                              self->write();
                          }
                      });
}

}  // namespace roomtone
