/// What a game sends, small and large, by each way in.

#include "bench/parts.h"
#include "bench/tuned_daemon.h"
#include "support/geometry.h"
#include "support/project.h"
#include "support/sounds.h"
#include "support/web_client.h"

namespace roomtone::test::bench {
namespace {

constexpr std::size_t datagram_bytes = 65'507;
constexpr const char* with_id = R"("id": 1)";

std::string list_of(std::size_t count, const auto& item) {
    std::vector<std::string> items(count);
    for (std::size_t i = 0; i < count; ++i) {
        items[i] = item(i);
    }
    return fmt::format("{}", fmt::join(items, ","));
}

/// Sends each message in turn, already encoded, and gives the median time to its answer.
std::string time_to_answer(auto&& link, const std::vector<std::string>& messages, const auto& encoded,
                           const auto& answer_from) {
    std::vector<std::string> sent(messages.size());
    std::ranges::transform(messages, sent.begin(), encoded);
    std::size_t next = 0;
    return figure(median_milliseconds(sent.front().size() > 100'000 ? 7 : 51,
                                      [&] {
                                          link.send_bytes(sent[next++ % sent.size()]);
                                          const Answer answer = answer_from(link);
                                          require(answer.done, answer.error);
                                      }),
                  "ms");
}

/// A datagram has no answer, so this is the time until a status counts it.
std::string time_to_count(const Daemon& daemon, const std::string& datagram) {
    Link game(daemon);
    const std::string ask = Link::frame_of(R"({"status": {}})");
    const auto accepted = [&] {
        game.send_bytes(ask);
        return game.receive().value().status.accepted;
    };
    const auto time_one = [&] {
        const double first = accepted();
        double last = accepted();
        const double for_asking = last - first;
        return milliseconds_for([&] {
            game.send_datagram(datagram);
            int tries = 0;
            const auto is_counted = [&] {
                const double before = std::exchange(last, accepted());
                return last - before != for_asking;
            };
            while (!is_counted()) {
                require(++tries < 10'000, "a datagram was lost");
            }
        });
    };
    return figure(median_of(51, time_one), "ms");
}

void time_each_way(const std::string& what, const Daemon& daemon, const std::vector<std::string>& messages) {
    const auto received = [](auto& link) { return link.receive().value(); };
    WebClient socket(daemon.web_port());
    require(socket.upgrade() == 101, "there is no WebSocket");
    const std::string tcp = time_to_answer(Link(daemon), messages, Link::frame_of, received);
    const std::string websocket = time_to_answer(
        socket, messages, [](const auto& json) { return WebClient::frame_of(json); }, received);
    const std::string post = time_to_answer(
        WebClient(daemon.web_port()), messages, [](const auto& json) { return WebClient::post_of(json); },
        [](WebClient& client) { return client.response().answer(); });
    std::string times = fmt::format("TCP {}; WebSocket {}; POST {}", tcp, websocket, post);
    if (const std::string bytes = encode(messages.front());
        contains(messages.front(), "snapshot") && bytes.size() <= datagram_bytes) {
        times += fmt::format("; UDP, to the status that counts it, {}", time_to_count(daemon, bytes));
    }
    print_row(what + ", to its answer", times);
}

std::string population_of(std::size_t members) {
    const Samples offsets = noise(static_cast<double>(3 * members) / sample_rate);
    return fmt::format(
        R"("populations": [{{"kind": "pedestrian", "state": "panic", "offsets": [{}]}}])",
        list_of(3 * members, [&](std::size_t i) { return fmt::format("{}", 300 * offsets[i]); }));
}

std::string objects_of(std::size_t count) {
    return fmt::format(
        R"("objects": [{}])", list_of(count, [](std::size_t i) {
            return fmt::format(
                R"({{"id": "car{0}", "position": {{"x": {0}.5, "y": 3}}, "velocity": {{"x": 9}}}})", i);
        }));
}

std::string spheres_of(std::size_t count) {
    return list_of(count, [](std::size_t i) {
        return fmt::format(R"({{"id": "{0}", "sphere": {{"center": {{"x": {0}}}, "radius": 1}}}})", i);
    });
}

}  // namespace

void messages() {
    const Folder home;
    const TunedDaemon daemon(in_project("config/city.toml"), home);
    for (const std::size_t members : {100, 5'000, 100'000}) {
        time_each_way(fmt::format("A snapshot of a crowd of {}", members), daemon,
                      {snapshot({population_of(members)}, {with_id})});
    }
    for (const std::size_t count : {1'000, 16'000}) {
        time_each_way(fmt::format("A snapshot of {} named objects", count), daemon,
                      {snapshot({objects_of(count)}, {with_id})});
    }
    const Geometry hall = Geometry{}.room("stone", {-9, -6, -2}, {11, 8, 5});
    for (const std::size_t rays : {64, 4'096}) {
        std::vector<std::string> frames(20);
        for (std::size_t i = 0; i < frames.size(); ++i) {
            frames[i] = snapshot({hall.rays_from({}, Geometry::next_directions(i * rays, rays))}, {with_id});
        }
        time_each_way(fmt::format("A snapshot of {} rays", rays), daemon, frames);
    }
    for (int i = 0; i < 1'000; ++i) {
        Link(daemon).send_bytes(Link::frame_of(snapshot({objects_of(9)})).substr(0, 20));
    }
    print_row("After 1000 connections that end in mid-message: from connecting to the first answer",
              milliseconds_for([&] { require(daemon.status().accepted > 0, "there is no status"); }), "ms");
    // A POST's zones are not those of a socket, and the daemon has room for only one such set.
    Link game(daemon);
    for (const std::size_t count : {10'000, 1'000, 1}) {
        print_row(fmt::format("Moving {} of a game's 10000 zones, over TCP, to the answer", count),
                  time_to_answer(game, {zones(spheres_of(count), {with_id})}, Link::frame_of,
                                 [](Link& link) { return link.receive().value(); }));
    }
}

}  // namespace roomtone::test::bench
