#include <csignal>
#include <sstream>

#include <doctest/doctest.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "app/daemon/service_manager.h"
#include "support/daemon.h"
#include "support/project.h"
#include "support/studio.h"
#include "support/web_client.h"

namespace roomtone::test {
namespace {

WebResponse get(const Daemon& daemon, const std::string& path) {
    return WebClient(daemon.web_port()).request("GET " + path);
}

Outcome ctl_health(const Daemon& daemon) {
    return run_roomtone({"ctl", "--port", std::to_string(daemon.port()), "health"});
}

/// By name and labels. Each must come after its family's help and type, and only once.
std::map<std::string, double> metrics_of(const Daemon& daemon) {
    std::map<std::string, double> samples;
    std::istringstream lines(get(daemon, "/metrics").body);
    std::string family;
    for (std::string line, word, type; std::getline(lines, line);) {
        if (line.starts_with("# HELP ")) {
            REQUIRE(std::getline(lines, line));
            std::istringstream(line) >> word >> word >> family >> type;
            CHECK(word == "TYPE");
            CHECK_MESSAGE(family.ends_with("_total") == (type == "counter"), family);
        } else {
            CHECK(line.starts_with(family));
            const std::size_t space = line.find(' ');
            CHECK(samples.emplace(line.substr(0, space), std::stod(line.substr(space))).second);
        }
    }
    return samples;
}

/// Stands in for systemd.
class NotifySocket {
public:
    NotifySocket() {
        sockaddr_un address{.sun_family = AF_UNIX};
        path().copy(static_cast<char*>(address.sun_path), sizeof address.sun_path - 1);
        REQUIRE(bind(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0);
    }
    NotifySocket(const NotifySocket&) = delete;
    NotifySocket& operator=(const NotifySocket&) = delete;
    ~NotifySocket() { close(socket_); }

    [[nodiscard]] std::string path() const { return folder_ / "notify"; }

    /// What has come since the last call, a line each.
    [[nodiscard]] std::string take() const {
        std::string lines;
        std::array<char, 4'096> bytes{};
        for (ssize_t size = 0; (size = recv(socket_, bytes.data(), bytes.size(), MSG_DONTWAIT)) > 0;) {
            lines.append(bytes.data(), size) += '\n';
        }
        return lines;
    }

    [[nodiscard]] bool comes_to_hear(std::string_view words) {
        return eventually([&] { return contains(heard += take(), words); });
    }

    std::string heard;

private:
    Folder folder_;
    int socket_ = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
};

TEST_CASE("a daemon that is well says so, and its metrics follow what it does") {
    Studio studio("emitter.a = { file = 'a.wav', position = [0, 1, 0] }\n");
    Daemon daemon(studio.tone("a.wav", 440).scene());
    for (const char* const path : {"/healthz", "/livez"}) {
        CHECK(get(daemon, path).status == 200);
        CHECK(get(daemon, path).body == "ok\n");
    }
    CHECK(ctl_health(daemon).status == 0);
    CHECK(contains(get(daemon, "/metrics").head, "Content-Type: text/plain; version=0.0.4"));
    CHECK(WebClient(daemon.web_port()).request("DELETE /metrics").status == 405);
    CHECK(WebClient(daemon.web_port()).request("GET /metrics", "Host: example.org\r\n").status == 403);

    Link game(daemon);
    game.send_datagram("\xff");
    studio.set_scene(contents_of(studio.scene()) + "emitter.b = { file = 'a.wav', position = [1, 0, 0] }\n");
    std::map<std::string, double> metrics;
    CHECK(eventually([&] {
        game.send_datagram(encode(snapshot()));
        metrics = metrics_of(daemon);
        return metrics.at("roomtone_voices") == 2 && metrics.at("roomtone_games") == 1 &&
               metrics.at("roomtone_load_ratio") > 0;
    }));
    CHECK(metrics.at("roomtone_healthy") == 1);
    CHECK(metrics.at("roomtone_reloads_total") >= 1);
    CHECK(metrics.at(R"(roomtone_messages_total{outcome="refused"})") == 1);
    CHECK(metrics.at("roomtone_block_render_seconds_count") > 0);
    CHECK(metrics.at("roomtone_block_render_seconds_count") ==
          metrics.at(R"(roomtone_block_render_seconds_bucket{le="+Inf"})"));
    CHECK(metrics.contains(R"(roomtone_block_render_seconds_bucket{le="0.001333"})"));
    CHECK(metrics.at("process_resident_memory_bytes") > 1e6);
    CHECK(metrics.at("process_open_fds") > 5);

    studio.set_scene("oops");
    CHECK(eventually([&] { return metrics_of(daemon).at("roomtone_broken_scenes") == 1; }));
    CHECK(get(daemon, "/healthz").status == 200);
    CHECK(daemon.stop() == 0);
}

TEST_CASE("without its device, a daemon is ready and alive, but not healthy, and says why") {
    const Studio studio;
    NotifySocket systemd;
    Daemon daemon(studio.scene(), {"--device", "no-such-card"},
                  {"NOTIFY_SOCKET=" + systemd.path(), "WATCHDOG_USEC=400000", "JACK_NO_START_SERVER=1",
                   "JACK_DEFAULT_SERVER=" + studio.path().filename().string(),
                   "PULSE_SERVER=unix:" + (studio / "pulse")});
    CHECK(systemd.comes_to_hear("READY=1\n"));
    CHECK(systemd.comes_to_hear("WATCHDOG=1\nWATCHDOG=1\n"));
    CHECK(contains(systemd.heard, "STATUS=Silent: "));
    CHECK(get(daemon, "/livez").status == 200);
    CHECK(get(daemon, "/healthz").status == 503);
    CHECK(contains(get(daemon, "/healthz").body, "no-such-card"));
    CHECK(ctl_health(daemon).status == 1);
    CHECK(contains(ctl_health(daemon).err, "no-such-card"));
    CHECK(metrics_of(daemon).at("roomtone_healthy") == 0);
    daemon.signal(SIGTERM);
    CHECK(systemd.comes_to_hear("STOPPING=1\n"));
    CHECK(daemon.wait() == 0);
}

TEST_CASE("systemd hears that it is ready after the first block, and the watchdog is fed only by more") {
    const NotifySocket systemd;
    // NOLINTBEGIN(concurrency-mt-unsafe): there is no other thread.
    setenv("NOTIFY_SOCKET", systemd.path().c_str(), 1);
    setenv("WATCHDOG_USEC", "4000000", 1);
    ServiceManager manager;
    const auto hears = [&](double seconds, std::uint64_t blocks, const std::string& status = "Playing") {
        manager.tick(Seconds{seconds}, blocks, status);
        return systemd.take();
    };
    CHECK(hears(0, 0) == "STATUS=Playing\n");
    CHECK(hears(0.1, 1) == "READY=1\n");
    CHECK(hears(1, 2) == "WATCHDOG=1\n");
    CHECK(hears(1.5, 3) == "");
    CHECK(hears(9, 3) == "");
    CHECK(hears(10, 4) == "WATCHDOG=1\n");
    CHECK_FALSE(contains(hears(10, 4, "card\nSTOPPING=1"), "\nSTOPPING"));
    unsetenv("NOTIFY_SOCKET");
    unsetenv("WATCHDOG_USEC");
    // NOLINTEND(concurrency-mt-unsafe)
}

TEST_CASE("in the journal, each line of the log has its priority and no time") {
    Studio studio;
    const Process daemon({"sh", "-c", R"sh(JOURNAL_STREAM=$(stat -Lc %d:%i /proc/$$/fd/2) exec "$@")sh", "sh",
                          built("roomtone"), "serve", studio.scene(), "--port", "0", "--device", "null"});
    REQUIRE(eventually([&] { return contains(daemon.err(), "<6>playing "); }));
    studio.set_scene("oops");
    CHECK(eventually([&] { return contains(daemon.err(), "\n<4>  note: the previous scene is still"); }));

    const Studio other;
    const Daemon elsewhere(other.scene(), {"--device", "null"}, {"JOURNAL_STREAM=1:1"});
    CHECK(contains(elsewhere.err(), " info: playing "));
}

}  // namespace
}  // namespace roomtone::test
