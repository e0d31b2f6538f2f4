#include <array>
#include <list>

#include <doctest/doctest.h>

#include "app/daemon/web_posters.h"
#include "io/net/web_rules.h"
#include "support/daemon.h"
#include "support/project.h"
#include "support/studio.h"
#include "support/web_client.h"

namespace roomtone::test {
namespace {

constexpr std::string_view status_request = R"({"status": {}})";
constexpr std::string_view hall = R"({"id": "hall", "sphere": {"radius": 50}})";

/// A daemon that must still answer, and end well, whatever a test has done to it.
struct Served {
    Served() = default;
    Served(const Served&) = delete;
    Served& operator=(const Served&) = delete;
    ~Served() { CHECK(daemon.stop() == 0); }

    [[nodiscard]] WebClient client() const { return WebClient(daemon.web_port()); }

    [[nodiscard]] bool comes_into_zone(std::string_view name) const {
        return eventually(
            [&] { return client().post(snapshot()).status == 200 && daemon.status().zone == name; });
    }

    Studio studio;
    Daemon daemon{studio.scene()};
};

std::string padded(std::size_t bytes) {
    return std::string(status_request).append(bytes - status_request.size(), ' ');
}

TEST_CASE_FIXTURE(Served, "each POST on a kept connection gets its one answer, with or without an id") {
    studio.tone("beep.wav", 440, 30);
    WebClient game = client();
    const WebResponse first = game.post(snapshot({variable("rain", 0.25)}));
    CHECK(first.status == 200);
    CHECK(first.body == "{\"id\":0,\"done\":{\"message\":\"\"}}\n");
    CHECK(game.post(snapshot({}, {R"("id": 7)"})).answer().id == 7);
    CHECK(eventually([&] {
        return game.post(snapshot({variable("rain", 0.5)})).answer().done &&
               game.post(status_request).answer().status.signals.at("var.rain") == 0.5 &&
               game.post(play("beep.wav")).answer().done;
    }));
    CHECK(game.post(R"({"group_of": {"file": "a.wav"}})").answer().gain == 1);

    const WebResponse missing = game.post(play("missing.wav"));
    CHECK(missing.status == 422);
    CHECK(contains(missing.answer().error, "missing.wav"));
    CHECK(game.post(snapshot({R"("height": "NaN")"})).answer().error == "height is NaN");
    CHECK(contains(game.post(R"({"subscribe": {"acoustics": true}})").answer().error, "/socket"));
    for (const std::string& bad : std::vector<std::string>{" ", "{", R"({"snapshoot": {}})", "{\"\xFF\": 1}",
                                                           "\xC3", std::string(100'000, '[')}) {
        const WebResponse refused = game.post(bad);
        CHECK(refused.status == 400);
        CHECK(contains(refused.answer().error, "not a ClientMessage in JSON"));
    }
    CHECK(game.post("\xC3").answer().error.ends_with(R"(Near "\xc3")"));
    CHECK(game.post(padded(limits::message_bytes)).answer().status.refused >= 9);
}

TEST_CASE_FIXTURE(Served, "curl can post a message, also when it offers HTTP/2") {
    if (skip_without(is_installed("curl"), "curl")) {
        return;
    }
    for (const char* const version : {"--http1.0", "--http1.1", "--http2"}) {
        const Outcome curl =
            run({"curl", "--silent", "--noproxy", "*", version, "-d", std::string(status_request),
                 fmt::format("http://127.0.0.1:{}/message", daemon.web_port())});
        CHECK(WebResponse{.body = curl.out}.answer().status.device == "null");
    }
}

TEST_CASE_FIXTURE(Served, "a byte-order mark in front of a body is passed over") {
    CHECK(client().post("\xEF\xBB\xBF" + snapshot()).answer().done);
}

TEST_CASE_FIXTURE(Served, "a client that expects 100 is told to continue") {
    WebClient game = client();
    CHECK(game.request("POST /message", "Host: localhost\r\nExpect: 100-continue\r\nContent-Length: 14\r\n")
              .status == 100);
    game.send_bytes(status_request);
    CHECK(game.response().answer().status.device == "null");
}

TEST_CASE_FIXTURE(Served, "a request that cannot be taken is told why") {
    struct Case {
        const char* line;
        const char* headers;
        int status;
        const char* reason;
    };
    for (const Case& each : std::initializer_list<Case>{
             {"POST /message", "Transfer-Encoding: chunked\r\n", 411, "not in chunks"},
             {"POST /message", "", 411, "Content-Length"},
             {"POST /message", "Content-Length: -1\r\n", 400, "not a number"},
             {"POST /message", "Content-Length: 4194305\r\nExpect: 100-continue\r\n", 413, "4194304"},
             {"POST /message", "Content-Length: 99999999999999999999999\r\n", 413, "4194304"},
             {"POST /message", "Content-Length: 0\r\n", 400, "empty"},
             {"GET /message", "", 405, "only POST"},
             {"OPTIONS /message", "", 405, "only POST"},
             {"DELETE /", "", 405, "only GET"},
             {"GET /", "Content-Length: 5\r\n", 400, "no body"},
             {"GET /socket", "", 426, "WebSocket"},
             {"GET /../scene.toml", "", 404, "nothing at this path"}}) {
        INFO(std::string(each.line), " ", std::string(each.headers));
        const WebResponse response =
            client().request(each.line, std::string(WebClient::local) + each.headers);
        CHECK(response.status == each.status);
        CHECK(contains(response.answer().error, each.reason));
    }
    CHECK(client().post(padded(2 * limits::message_bytes)).status == 413);
    CHECK(client().upgrade(WebClient::local, "/message") == 404);
    CHECK(
        client().request("GET /", "Host: localhost\r\nCookie: " + std::string(20'000, 'x') + "\r\n").status !=
        200);
    CHECK(client().request("CONNECT localhost:1").status == 0);

    for (const std::string& first : {WebClient::post_of(status_request), WebClient::post_of(""),
                                     std::string("GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")}) {
        WebClient pipelining = client();
        pipelining.send_bytes(first + WebClient::post_of(status_request));
        CHECK(eventually([&] { return pipelining.response().status == 0; }));
    }
    CHECK(contains(client().request("GET /").body, "/message"));
}

TEST_CASE_FIXTURE(Served, "no web page but the daemon's own can reach it") {
    const std::string own = fmt::format("127.0.0.1:{}", daemon.web_port());
    const auto from = [&](std::string_view origin) {
        return fmt::format("Host: {}\r\nOrigin: {}\r\n", own, origin);
    };
    for (const std::string& headers : std::vector<std::string>{
             "", "Host: rebound.example\r\n", "Host: rebound.example\r\nOrigin: http://rebound.example\r\n",
             "Host: localhost.rebound.example\r\n", "Host: localhost:1@rebound.example\r\n",
             "Host: localhost\r\nHost: rebound.example\r\n", from("null"), from("http://other.example"),
             from("http://127.0.0.1:1"), from("http://" + own + ".other.example")}) {
        CAPTURE(headers);
        CHECK(client().post(snapshot(), headers).status == 403);
        CHECK(client().request("GET /", headers).status == 403);
        CHECK(client().upgrade(headers) == 403);
    }
    CHECK(daemon.status().accepted == 0);
    CHECK(client().post(snapshot(), from("http://" + own)).status == 200);
    CHECK(client().upgrade(from("http://" + own)) == 101);
    CHECK(contains(contents_of("/proc/net/tcp"),
                   fmt::format(": 0100007F:{:04X} 00000000:0000", daemon.web_port())));
}

TEST_CASE_FIXTURE(Served, "a posted zone outlasts its connection, until it is removed") {
    REQUIRE(client().post(zones(hall)).answer().done);
    CHECK(comes_into_zone("hall"));
    REQUIRE(client().post(R"({"zones": {"remove": ["hall"]}})").answer().done);
    CHECK(comes_into_zone(""));
}

TEST_CASE("posted zones go when their client has long been silent, or has been silent longest of too many") {
    std::vector<std::uint64_t> parted;
    WebPosters posters([&](std::uint64_t socket) { parted.push_back(socket); });
    CHECK(posters.socket_of(1, 101, Seconds{0}) == 101);
    CHECK(posters.socket_of(2, 102, Seconds{0}) == 102);
    CHECK(posters.socket_of(1, 103, Seconds{0}) == 101);
    posters.hear(2, Seconds{500});
    posters.forget_silent(Seconds{601});
    CHECK(parted == std::vector<std::uint64_t>{101});
    for (std::uint64_t client = 10; client < 10 + limits::games; ++client) {
        posters.socket_of(client, 1'000 + client, Seconds{602});
    }
    CHECK(parted == std::vector<std::uint64_t>{101, 102});
}

TEST_CASE_FIXTURE(Served, "a WebSocket answers in order, subscribes, and takes its zones with it") {
    {
        WebClient game = client();
        REQUIRE(game.upgrade() == 101);
        std::string burst = WebClient::frame_of(snapshot());
        for (int id = 1; id <= 500; ++id) {
            burst += WebClient::frame_of(snapshot({}, {fmt::format(R"("id": {})", id)}));
        }
        game.send_bytes(burst);
        for (std::uint32_t id = 1; id <= 500; ++id) {
            REQUIRE(game.receive().value().id == id);
        }
        CHECK(contains(game.ask("{").error, "not a ClientMessage in JSON"));
        game.send_bytes(WebClient::frame_of(R"({"id": 3, "sta)", 0x01) +
                        WebClient::frame_of(R"(tus": {}})", 0x80));
        CHECK(game.receive().value().id == 3);
        CHECK(game.ask(padded(limits::message_bytes)).status.device == "null");
        CHECK(game.ask(zones(hall, {R"("id": 1)"})).done);
        CHECK(comes_into_zone("hall"));

        CHECK(game.ask(R"({"id": 9, "subscribe": {"acoustics": true}})").status.decay == 0);
        CHECK(client().post(snapshot({room("stone", {10, 10, 5})})).status == 200);
        const Answer update = game.receive().value();
        CHECK(update.id == 9);
        CHECK(update.status.decay > 0);
    }
    CHECK(comes_into_zone(""));

    WebClient greedy = client();
    REQUIRE(greedy.upgrade() == 101);
    CHECK(contains(greedy.ask(padded(limits::message_bytes + 1)).error, "limit of 4194304"));
    CHECK_FALSE(greedy.receive());
}

TEST_CASE_FIXTURE(Served, "a WebSocket that does not read is dropped, while others are served") {
    std::string names = R"("variables": {"last": 1)";
    for (int i = 0; i < 1'000; ++i) {
        names += fmt::format(R"(, "{:0250}": 1)", i);
    }
    const std::string wordy = snapshot({names + "}"});
    WebClient stalled = client();
    REQUIRE(stalled.upgrade() == 101);
    WebClient other = client();
    bool open = true;
    for (int round = 0; open && round < 1'000; ++round) {
        REQUIRE(other.post(wordy).status == 200);
        for (int i = 0; i < 10; ++i) {
            open = stalled.send_bytes(WebClient::frame_of(status_request));
        }
    }
    CHECK_FALSE(open);
    CHECK(eventually([&] { return contains(daemon.err(), "over 16 MiB of answers unread"); }));
}

TEST_CASE_FIXTURE(Served, "a connection past the limit is told so, and slow ones are closed") {
    WebClient silent = client();
    WebClient slow_head = client();
    slow_head.send_bytes("GET / HTTP/1.1\r\nHo");
    WebClient slow_body = client();
    REQUIRE(
        slow_body.request("POST /message", "Host: localhost\r\nExpect: 100-continue\r\nContent-Length: 9\r\n")
            .status == 100);
    std::list<WebClient> many;
    while (many.size() + 1 < limits::web_connections) {
        REQUIRE(many.emplace_back(daemon.web_port()).upgrade() == 101);
    }
    CHECK(contains(client().post(status_request).answer().error, "already 64 web connections"));
    many.pop_back();
    CHECK(eventually([&] { return client().post(status_request).status == 200; }));

    CHECK(silent.response().status == 0);
    CHECK(slow_head.response().status == 0);
    CHECK(slow_body.response().status == 408);
    CHECK(many.front().ask(status_request).status.device == "null");
}

TEST_CASE_FIXTURE(Served, "a web port that was asked for and is in use is an error") {
    const Outcome second = run_roomtone({"serve", studio.scene(), "--device", "null", "--port", "0",
                                         "--web-port", std::to_string(daemon.web_port())});
    CHECK(second.status == 1);
    CHECK(second.err == fmt::format("roomtone: error: port {} is in use; choose another with --web-port, or "
                                    "web_port in the machine file\n",
                                    daemon.web_port()));
}

TEST_CASE("files are served whole, with headers that keep other pages away") {
    const std::string script(8 * limits::mebibyte, ';');
    const std::array<WebFile, 2> files{
        {{"/index.html", "text/html", "<p>Hello"}, {"/a.js", "text/javascript", script}}};
    const auto server = WebServer::listen(0, files).value();
    server->start({.refusal = [](const std::string& reason) { return reason; }});

    const bool is_whole = WebClient(server->port()).request("GET /a.js?v=2").body == script;
    CHECK(is_whole);
    const WebResponse page = WebClient(server->port()).request("GET /");
    CHECK(page.body == "<p>Hello");
    for (const char* const line :
         {"Content-Type: text/html\r\n", "Content-Security-Policy: default-src 'self';",
          "X-Content-Type-Options: nosniff\r\n", "X-Frame-Options: DENY\r\n"}) {
        CHECK(contains(page.head, line));
    }
    const WebResponse head =
        WebClient(server->port()).request("HEAD /", "Host: localhost\r\nConnection: close\r\n");
    CHECK(contains(head.head, "Content-Length: 8\r\n"));
    CHECK(head.body.empty());
    CHECK(WebClient(server->port()).request("GET /b.js").status == 404);
}

}  // namespace
}  // namespace roomtone::test
