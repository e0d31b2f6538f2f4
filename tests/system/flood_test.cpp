#include <deque>
#include <thread>

#include <doctest/doctest.h>
#include <sys/resource.h>

#include "core/base/limits.h"
#include "io/net/allowance.h"
#include "support/daemon.h"
#include "support/studio.h"

namespace roomtone::test {
namespace {

TEST_CASE("a connection that sends past its rate is held back, loses nothing, and lets others be heard") {
    const Studio empty;
    Daemon daemon(empty.scene());
    // Two seconds' worth more than its burst, in few enough bytes for the system to take at once.
    constexpr int count = 30'000;
    const std::string frame = Link::frame_of(snapshot());
    std::string all;
    for (int i = 0; i < count; ++i) {
        all += frame;
    }
    Link other(daemon);
    Link flood(daemon);
    const auto began = std::chrono::steady_clock::now();
    flood.send_bytes(all + Link::frame_of(R"({"status": {}})"));
    Reading meanwhile;
    while (meanwhile.accepted == 0) {
        meanwhile = other.ask(R"({"status": {}})").status;
    }
    CHECK(meanwhile.accepted < count);
    CHECK(flood.receive().value().status.accepted == count);
    CHECK(std::chrono::steady_clock::now() - began > std::chrono::milliseconds(1'900));
    CHECK(daemon.stop() == 0);
}

TEST_CASE("at the limit on connections, one that has never spoken gives way, and else the new one is told") {
    const Studio empty;
    Daemon daemon(empty.scene());
    // Each link takes four descriptors here.
    rlimit descriptors{};
    getrlimit(RLIMIT_NOFILE, &descriptors);
    descriptors.rlim_cur = descriptors.rlim_max;
    REQUIRE(setrlimit(RLIMIT_NOFILE, &descriptors) == 0);

    const std::string status = R"({"status": {}})";
    std::deque<Link> links;
    links.emplace_back(daemon).send_bytes("");
    while (links.size() < limits::connections) {
        REQUIRE(links.emplace_back(daemon).ask(status).error == "");
    }
    std::this_thread::sleep_for(limits::mute_time + std::chrono::milliseconds(100));

    CHECK(links.emplace_back(daemon).ask(status).status.state == "waiting");
    const std::string refusal = "there are already 256 connections, which is the limit";
    CHECK(links.front().receive().value().error == refusal);
    CHECK_FALSE(links.front().receive());

    Link late(daemon);
    late.send_bytes("");
    CHECK(late.receive().value().error == refusal);
    CHECK(links[1].ask(status).error == "");
    CHECK(daemon.stop() == 0);
}

}  // namespace
}  // namespace roomtone::test
