#include "io/net/connection.h"

#include <tuple>

#include <asio/write.hpp>

#include "io/net/strangers.h"

namespace roomtone {

Connection::Connection(asio::ip::tcp::socket socket, Peer peer, const Server::Handlers& handlers)
    : socket_(std::move(socket)), peer_(peer), handlers_(handlers), pause_(socket_.get_executor()) {
    std::error_code ignored;
    std::ignore = socket_.set_option(asio::ip::tcp::no_delay(true), ignored);
    // A host that is switched off closes nothing.
    std::ignore = socket_.set_option(asio::socket_base::keep_alive(true), ignored);
}

void Connection::close() {
    std::error_code ignored;
    std::ignore = socket_.close(ignored);
}

void Connection::read() {
    socket_.async_read_some(asio::buffer(received_),
                            [self = shared_from_this()](std::error_code error, std::size_t size) {
                                if (error) {
                                    self->handlers_.on_close(self->peer_);
                                    return;
                                }
                                self->frames_.append({self->received_.data(), size});
                                self->received_bytes_ += size;
                                self->take_turn();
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
                handlers_.on_close(peer_);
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
    // Asio's own 64 KiB at a time would fall behind the answers of one turn, however fast they were read.
    const auto all_at_once = [](std::error_code error, std::size_t) { return error ? 0 : SIZE_MAX; };
    asio::async_write(socket_, asio::buffer(writing_), all_at_once,
                      [self = shared_from_this()](std::error_code error, std::size_t) {
                          self->writing_.clear();
                          if (!error && !self->queued_.empty()) {
                              self->write();
                          }
                      });
}

}  // namespace roomtone
