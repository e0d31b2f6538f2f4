#include "sim/link.h"

#include <array>
#include <stdexcept>
#include <thread>

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/ip/udp.hpp>
#include <asio/write.hpp>
#include <fmt/core.h>

namespace roomtone::sim {
namespace {

constexpr std::chrono::seconds patience{10};
constexpr std::chrono::milliseconds between_tries{100};

void check_connection(const asio::error_code& error) {
    if (error) {
        throw std::runtime_error(fmt::format("lost the connection to the daemon ({})", error.message()));
    }
}

}  // namespace

struct Link::Sockets {
    asio::io_context context;
    asio::ip::tcp::socket tcp{context};
    asio::ip::udp::socket udp{context, asio::ip::udp::v4()};
    asio::ip::udp::endpoint daemon;
    std::array<char, 1024> answers{};

    /// The tour needs no answers, but only a read can tell that the daemon has gone.
    void discard_answers() {
        tcp.async_read_some(asio::buffer(answers), [this](const asio::error_code& error, std::size_t) {
            check_connection(error);
            discard_answers();
        });
    }
};

Link::Link(std::uint16_t port) : sockets_(std::make_unique<Sockets>()) {
    const asio::ip::address_v4 loopback = asio::ip::address_v4::loopback();
    const auto deadline = std::chrono::steady_clock::now() + patience;
    asio::error_code error;
    while (sockets_->tcp.connect({loopback, port}, error)) {
        if (std::chrono::steady_clock::now() >= deadline) {
            throw std::runtime_error(
                fmt::format("no daemon on 127.0.0.1:{} after {} s ({}); start one with `roomtone serve`",
                            port, patience.count(), error.message()));
        }
        sockets_->tcp.close();
        std::this_thread::sleep_for(between_tries);
    }
    sockets_->tcp.set_option(asio::ip::tcp::no_delay(true));
    sockets_->daemon = {loopback, port};
    sockets_->discard_answers();
}

Link::~Link() = default;

void Link::send_by_tcp(std::string_view bytes) {
    asio::error_code error;
    asio::write(sockets_->tcp, asio::buffer(bytes), error);
    check_connection(error);
}

void Link::send_by_udp(std::string_view datagram) {
    sockets_->udp.send_to(asio::buffer(datagram), sockets_->daemon);
}

void Link::wait_until(std::chrono::steady_clock::time_point deadline) {
    sockets_->context.run_until(deadline);
}

}  // namespace roomtone::sim
