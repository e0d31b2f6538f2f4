#include "player.h"

#include <array>
#include <cmath>
#include <map>
#include <mutex>
#include <thread>
#include <utility>

#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>

namespace roomtone::test {
namespace {

using asio::ip::udp;

// From Luanti's src/network/connection.h and networkprotocol.h.
constexpr std::uint32_t protocol_id = 0x4F457403;
constexpr std::size_t header_bytes = 7;
enum Packet : std::uint8_t { control = 0, original = 1, reliable = 3 };
enum Control : std::uint8_t { ack = 0, set_peer_id = 1 };
enum ToClient : std::uint8_t { hello = 0x02, auth_accept = 0x03 };
enum ToServer : std::uint8_t {
    init = 0x02,
    init2 = 0x11,
    player_pos = 0x23,
    chat_message = 0x32,
    client_ready = 0x43,
    first_srp = 0x50
};

std::string big_endian(std::uint64_t value, int bytes) {
    std::string out;
    while (bytes-- > 0) {
        out.push_back(static_cast<char>(value >> (8 * bytes)));
    }
    return out;
}

std::string counted(const std::string& text) {
    return big_endian(text.size(), 2) + text;
}

std::string command(ToServer kind, const std::string& body) {
    return big_endian(original, 1) + big_endian(kind, 2) + body;
}

}  // namespace

/// Answers the server on a thread of its own, so that the player stays while a test is busy.
class Player::Session {
public:
    explicit Session(std::uint16_t port) {
        socket_.connect({asio::ip::address_v4::loopback(), port});
        socket_.non_blocking(true);
        thread_ = std::jthread([this](const std::stop_token& stop) {
            while (!stop.stop_requested()) {
                exchange();
                std::this_thread::sleep_for(std::chrono::milliseconds(20));
            }
        });
    }

    void send(ToServer kind, const std::string& body) {
        const std::scoped_lock lock(mutex_);
        unacknowledged_[sequence_] = big_endian(reliable, 1) + big_endian(sequence_, 2) + command(kind, body);
        ++sequence_;
    }

    void hold(std::string pose) {
        const std::scoped_lock lock(mutex_);
        pose_ = std::move(pose);
    }

private:
    void transmit(unsigned channel, const std::string& packet) {
        std::error_code ignored;
        socket_.send(
            asio::buffer(big_endian(protocol_id, 4) + big_endian(peer_, 2) + big_endian(channel, 1) + packet),
            0, ignored);
    }

    void exchange() {
        const std::scoped_lock lock(mutex_);
        std::error_code error;
        while (socket_.receive(asio::buffer(received_), 0, error) > header_bytes) {
            take(header_bytes);
        }
        // The server drops this until its next step. Map format 29, no compression, and protocols 37 to 41.
        if (awaited_ == hello) {
            transmit(0, command(init, big_endian(29, 1) + big_endian(0, 2) + big_endian(37, 2) +
                                          big_endian(41, 2) + counted("ada")));
        }
        for (const auto& [sequence, packet] : unacknowledged_) {
            transmit(0, packet);
        }
        if (!pose_.empty()) {
            transmit(0, command(player_pos, pose_));
        }
    }

    [[nodiscard]] std::uint16_t short_at(std::size_t at) const {
        return static_cast<std::uint16_t>(received_.at(at) << 8U | received_.at(at + 1));
    }

    void take(std::size_t at) {
        const unsigned kind = received_.at(at);
        if (kind == reliable) {
            transmit(received_.at(header_bytes - 1),
                     big_endian(control, 1) + big_endian(ack, 1) + big_endian(short_at(at + 1), 2));
            take(at + 3);
        } else if (kind == control && received_.at(at + 1) == ack) {
            unacknowledged_.erase(short_at(at + 2));
        } else if (kind == control && received_.at(at + 1) == set_peer_id) {
            peer_ = short_at(at + 2);
        } else if (kind == original && std::cmp_equal(short_at(at + 1), awaited_)) {
            go_on_joining();
        }
    }

    /// A new player registers, and the server takes whatever verifier it gives.
    void go_on_joining() {
        if (awaited_ == hello) {
            send(first_srp, counted("salt") + counted("verifier") + big_endian(0, 1));
            awaited_ = auth_accept;
        } else {
            send(init2, counted("en"));
            send(client_ready, big_endian(0x05060100, 4) + counted("5.6.1") + big_endian(6, 2));
            awaited_ = -1;
        }
    }

    asio::io_context context_;
    udp::socket socket_{context_};
    std::recursive_mutex mutex_;  ///< Guards all below.
    std::array<unsigned char, 1'500> received_{};
    std::uint16_t peer_ = 0;
    std::uint16_t sequence_ = 65'500;
    std::map<std::uint16_t, std::string> unacknowledged_;
    int awaited_ = hello;
    std::string pose_;
    std::jthread thread_;
};

Player::Player(std::uint16_t port) : session_(std::make_unique<Session>(port)) {}

Player::~Player() = default;

std::uint16_t Player::free_port() {
    asio::io_context context;
    return udp::socket(context, {asio::ip::address_v4::loopback(), 0}).local_endpoint().port();
}

void Player::stand(Vec3 feet, double yaw, double pitch) {
    const auto scaled = [](double value, double by) { return big_endian(std::lround(value * by), 4); };
    // Then no speed, the angles, no keys, a wide view, and three blocks of range.
    session_->hold(scaled(feet.x, 1'000) + scaled(feet.y, 1'000) + scaled(feet.z, 1'000) +
                   std::string(12, '\0') + scaled(pitch, 100) + scaled(yaw, 100) + big_endian(0, 4) +
                   big_endian(160, 1) + big_endian(3, 1));
}

void Player::say(std::string_view text) {
    std::string wide = big_endian(text.size(), 2);
    for (const char letter : text) {
        wide += big_endian(letter, 2);
    }
    session_->send(chat_message, wide);
}

}  // namespace roomtone::test
