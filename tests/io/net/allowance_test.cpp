#include <doctest/doctest.h>

#include "io/net/datagram_gate.h"
#include "support/folder.h"

namespace roomtone::test {
namespace {

using namespace std::chrono_literals;

/// A gate in simulated time.
struct Gate {
    /// Sends `count` numbered datagrams, `apart`. `socket_of` gives each one's sender.
    void flood(int count, Allowance::Clock::duration apart, const auto& socket_of) {
        for (int i = 0; i < count; ++i) {
            now += apart;
            gate.receive(std::to_string(i), {socket_of(i), true});
        }
    }
    void flood(int count, Allowance::Clock::duration apart) {
        flood(count, apart, [](int) { return 1U; });
    }

    Allowance::Clock::time_point now;
    Allowance::Clock::duration work{};
    int delivered = 0;
    int refused = 0;
    std::string last;
    std::string reason;
    Server::Handlers handlers{.on_message =
                                  [this](std::string_view message, Peer) {
                                      now += work;
                                      ++delivered;
                                      last = message;
                                      return true;
                                  },
                              .on_fault =
                                  [this](const std::string& why, Peer) {
                                      ++refused;
                                      reason = why;
                                  }};
    DatagramGate gate{handlers, [this] { return now; }};
};

TEST_CASE_FIXTURE(Gate, "a sender at the limit of its rate loses nothing") {
    flood(50'000, 100us);
    CHECK(delivered == 50'000);
    CHECK(refused == 0);
}

TEST_CASE_FIXTURE(Gate, "a flood is cut to the limit, which is named, and its last datagram is still heard") {
    flood(199'995, 10us);
    // Two seconds' worth, and the burst.
    CHECK(std::abs(delivered - 30'000) <= 1);
    CHECK(contains(reason, "the limit of 10000 messages a second"));
    CHECK(last != "199994");

    gate.receive("game", {2, true});
    CHECK(last == "game");

    now += Server::tick;
    gate.tick();
    CHECK(last == "199994");
    CHECK(delivered + refused == 199'996);
}

TEST_CASE_FIXTURE(Gate, "a few slow messages get half of the time") {
    work = 10ms;
    flood(100'000, 1ms);
    const double share = delivered * 0.01 / std::chrono::duration<double>(now.time_since_epoch()).count();
    CHECK(share == doctest::Approx(0.5).epsilon(0.01));
}

TEST_CASE_FIXTURE(Gate, "a new socket for each datagram gains nothing, and does not push out a game") {
    gate.receive("game", {0, true});
    flood(100'000, 10us, [](int i) { return i + 1U; });
    CHECK(delivered <= 20'002 + limits::datagram_senders);
    gate.receive("game", {0, true});
    CHECK(last == "game");

    // Once they have gone, their places are free.
    now += 5s;
    gate.tick();
    flood(20'000, 0us, [](int) { return 200'000U; });
    gate.receive("newcomer", {200'001, true});
    CHECK(last == "newcomer");
}

}  // namespace
}  // namespace roomtone::test
