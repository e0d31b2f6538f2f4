#include "support/daemon.h"

#include <algorithm>
#include <array>
#include <csignal>
#include <stdexcept>

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/ip/udp.hpp>
#include <asio/write.hpp>

#include "io/net/framing.h"
#include "support/project.h"

namespace roomtone::test {
namespace {

std::vector<std::string> serve_command(const std::string& scene, const std::vector<std::string>& options) {
    std::vector<std::string> command{built("roomtone"), "serve", scene};
    if (!std::ranges::contains(options, "--port")) {
        command.insert(command.end(), {"--port", "0"});
    }
    command.append_range(options);
    return command;
}

}  // namespace

Daemon::Daemon(const std::string& scene, const std::vector<std::string>& options,
               const std::vector<std::string>& environment)
    : Process(serve_command(scene, options), environment) {
    if (!eventually([&] { return contains(err(), "UDP and TCP") || has_ended(); }) || has_ended()) {
        throw std::runtime_error("the daemon did not start: " + err());
    }
    const auto port_after = [log = err()](std::string_view words) {
        return static_cast<std::uint16_t>(std::stoi(log.substr(log.find(words) + words.size())));
    };
    port_ = port_after("listening on 127.0.0.1:");
    web_port_ = port_after("http://127.0.0.1:");
}

Reading Daemon::status() const {
    return Link(*this).ask(R"({"status": {}})").status;
}

int Daemon::stop() {
    signal(SIGTERM);
    return wait();
}

struct Link::Sockets {
    std::uint16_t port = 0;
    asio::io_context context;
    asio::ip::tcp::socket tcp{context};
    asio::ip::udp::socket udp{context};
    FrameReader frames{SIZE_MAX};

    template <typename Socket>
    Socket& connected(Socket& socket) const {
        if (!socket.is_open()) {
            socket.connect({asio::ip::address_v4::loopback(), port});
        }
        return socket;
    }
};

Link::Link(const Daemon& daemon) : sockets_(std::make_unique<Sockets>()) {
    sockets_->port = daemon.port();
}

Link::~Link() = default;

void Link::send_datagram(std::string_view bytes) {
    sockets_->connected(sockets_->udp).send(asio::buffer(bytes));
}

void Link::send_bytes(std::string_view bytes) {
    asio::write(sockets_->connected(sockets_->tcp), asio::buffer(bytes));
}

std::string Link::frame_of(std::string_view json) {
    return framed(encode(json));
}

std::optional<Answer> Link::receive() {
    for (std::error_code error; !error;) {
        if (const auto frame = sockets_->frames.next().value()) {
            return decode_answer(*frame);
        }
        std::array<char, 4'096> bytes{};
        sockets_->frames.append(
            {bytes.data(), sockets_->connected(sockets_->tcp).read_some(asio::buffer(bytes), error)});
    }
    return std::nullopt;
}

Answer Link::ask(std::string_view json) {
    send_message(json);
    return receive().value();
}

}  // namespace roomtone::test
