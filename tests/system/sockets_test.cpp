#include <csignal>
#include <utility>

#include <asio/ip/tcp.hpp>
#include <doctest/doctest.h>

#include "core/base/limits.h"
#include "io/net/framing.h"
#include "support/daemon.h"
#include "support/studio.h"

namespace roomtone::test {
namespace {

/// As netcat does it: sends all, closes its own direction, and reads to the end. Gives the last answer.
Answer last_answer_to(const Daemon& daemon, std::string_view bytes) {
    asio::ip::tcp::iostream stream(asio::ip::tcp::endpoint(asio::ip::address_v4::loopback(), daemon.port()));
    stream << bytes << std::flush;
    REQUIRE(stream.good());
    stream.socket().shutdown(asio::socket_base::shutdown_send);
    FrameReader frames(limits::message_bytes);
    frames.append(std::string(std::istreambuf_iterator(stream), {}));
    Answer last;
    while (const auto frame = frames.next().value()) {
        last = decode_answer(*frame);
    }
    return last;
}

TEST_CASE("a client that has closed its own direction still gets the answer that waits for a file") {
    Studio studio;
    studio.tone("horn.wav", 440);
    Daemon daemon(studio.scene());
    const Answer answer = last_answer_to(
        daemon, Link::frame_of(snapshot()) + Link::frame_of(R"({"id": 7, "play": {"file": "horn.wav"}})"));
    CHECK(answer.id == 7);
    CHECK(answer.done);
    CHECK(daemon.stop() == 0);
}

TEST_CASE("a client that sends too large a message can finish, and is told why it is turned away") {
    const Studio empty;
    Daemon daemon(empty.scene());
    const std::string too_large = framed(std::string(4 * limits::message_bytes, ' '));
    CHECK(contains(last_answer_to(daemon, too_large).error, "the limit is 4194304"));
    CHECK(daemon.stop() == 0);
}

TEST_CASE("HTTP and JSON on the games' port are pointed to the web port") {
    const Studio empty;
    Daemon daemon(empty.scene());
    for (const char* const text : {"GET / HTTP/1.1\r\n\r\n", R"({"status": {}})"}) {
        Link game(daemon);
        game.send_bytes(text);
        CHECK(contains(game.receive().value().error, "go to the web port"));
        CHECK_FALSE(game.receive());
    }
    Link(daemon).send_datagram(R"({"snapshot": {}})");
    CHECK(eventually([&] { return contains(daemon.status().last_refusal, "JSON goes to the web port"); }));
    CHECK(daemon.stop() == 0);
}

TEST_CASE("a hang-up ends the daemon, unless it was started as by nohup") {
    const Studio empty;
    const auto before = std::signal(SIGHUP, SIG_IGN);
    Daemon spared(empty.scene());
    std::signal(SIGHUP, SIG_DFL);
    Daemon usual(empty.scene());
    std::signal(SIGHUP, before);

    spared.signal(SIGHUP);
    const double then = spared.status().time;
    usual.signal(SIGHUP);
    CHECK(usual.wait() == 0);
    CHECK(eventually([&] { return spared.status().time > then + 1; }));
    CHECK(spared.stop() == 0);
}

}  // namespace
}  // namespace roomtone::test
