#include <csignal>
#include <list>

#include <doctest/doctest.h>
#include <roomtone/roomtone.hpp>

#include "io/net/client.h"
#include "io/net/server.h"
#include "io/net/strangers.h"
#include "io/net/web_server.h"
#include "support/daemon.h"
#include "support/project.h"
#include "support/studio.h"
#include "support/two_hosts.h"

namespace roomtone::test {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

bool skipped() {
    return skip_without(TwoHosts::are_possible(), "root and iproute2");
}

/// A daemon on the box, and a test on the laptop. Each has folders of its own.
// NOLINTNEXTLINE(misc-multiple-inheritance): two fixtures, with nothing in common.
struct Stage : TwoHosts, Studio {
    Stage() : Studio("[world]\nsounds = 'sounds'\n[bed.a]\nfile = 'a.wav'\ngain_db = 0\n") {
        fs::create_directory(path() / "sounds");
        tone("sounds/a.wav", 440).tone("secret.wav", 880);
        serve({"--remote"});
    }

    void serve(Words options) {
        daemon = nullptr;
        options.insert(options.begin(), {built("roomtone"), "serve", scene(), "--device", "null"});
        daemon = on_box([&] { return std::make_unique<Process>(options, environment("box")); });
        REQUIRE(eventually([&] { return contains(daemon->err(), "UDP and TCP") || daemon->has_ended(); }));
        REQUIRE_MESSAGE(!daemon->has_ended(), daemon->err());
    }

    /// Stops the daemon, and gives all that it printed.
    [[nodiscard]] std::string stop() const {
        daemon->signal(SIGTERM);
        CHECK(daemon->wait() == 0);
        const std::string log = daemon->out() + daemon->err();
        CHECK_FALSE(contains(log, token("tuning").substr(36)));
        CHECK_FALSE(contains(log, token("game").substr(36)));
        return daemon->err();
    }

    [[nodiscard]] Words environment(const std::string& host) const {
        return {"XDG_RUNTIME_DIR=" + (*this / (host + "/run")), "XDG_STATE_HOME=" + (*this / host)};
    }
    [[nodiscard]] std::string token(const std::string& kind) const {
        return contents_of(*this / ("box/roomtone/remote/" + kind + "-token")).substr(0, 48);
    }
    [[nodiscard]] Outcome invitation() const {
        return on_box([&] { return run({built("roomtone"), "ctl", "pair"}, environment("box")); });
    }
    [[nodiscard]] std::string fingerprint() const {
        const std::string text = invitation().out;
        return text.substr(text.find("--fingerprint ") + 14, 95);
    }
    [[nodiscard]] Reading status() const {
        const auto ask = [] {
            return ask_daemon(default_port, encode(R"({"status": {}})"), std::chrono::minutes(3));
        };
        return decode_answer(on_box(ask).value()).status;
    }

    [[nodiscard]] Outcome ctl(Words words, const std::string& secret = "") const {
        words.insert(words.begin(), {"ROOMTONE_TOKEN=" + secret, built("roomtone"), "ctl", "--host", box});
        return run(words, environment("laptop"));
    }
    [[nodiscard]] Outcome pair(const std::string& secret) const {
        return ctl({"pair", "--fingerprint", fingerprint()}, secret);
    }
    /// The status code, after the body.
    static std::string curl(const std::string& url, Words options) {
        options.insert(options.begin(), {"curl", "-sk", "--noproxy", "*", "-w", "%{http_code}", url});
        return run(options).out;
    }
    static std::string post(const std::string& json, Words options = {}) {
        options.insert(options.end(), {"-d", json});
        return curl("https://192.0.2.1:7461/message", options);
    }

    std::unique_ptr<Process> daemon;
};

std::string with_token(const std::string& token, std::string_view body = R"("undo": {})") {
    return fmt::format(R"({{"id": 1, "client_id": 5, "token": "{}", {}}})", token, body);
}

std::string rain(double amount) {
    return fmt::format(R"("snapshot": {{"variables": {{"rain": {}}}}})", amount);
}

Client game_with(const std::string& token, const char* host = TwoHosts::box) {
    return Client(
        {.struct_size = sizeof(roomtone_options), .host = host, .name = "far", .token = token.c_str()});
}

bool makes_it_rain(const Stage& stage, const Client& game, double amount) {
    roomtone_set_variable(game, "rain", amount);
    roomtone_commit(game);
    return eventually([&] { return stage.status().signals["var.rain"] == amount; });
}

TEST_CASE("ctl pairs once with a daemon on another host, and tunes it, but only within its folders") {
    if (skipped()) {
        return;
    }
    Stage stage;
    const std::string link = "https://192.0.2.1:7461/#token=" + stage.token("tuning");
    const std::string fingerprint = stage.fingerprint();
    CHECK(contains(stage.invitation().out, link));
    CHECK(contains(stage.invitation().out, stage.token("game")));
    CHECK(contains(stage.ctl({"status"}).err, "not paired"));
    CHECK(stage.pair(link).err == "");
    for (const char* const file :
         {"box/roomtone/remote/certificate.pem", "box/roomtone/remote/tuning-token",
          "box/roomtone/remote/game-token", "laptop/roomtone/paired/192.0.2.1:7461"}) {
        CHECK(fs::status(stage / file).permissions() == fs::perms{0600});
    }

    CHECK(stage.ctl({"set", "bed.a.gain_db", "-20"}).out == "bed.a.gain_db is now -20\n");
    CHECK(stage.status().unsaved == 1);
    CHECK(stage.ctl({"panel"}).out == link + '\n');
    const auto post_locally = [] {
        return Stage::curl("http://127.0.0.1:7461/message", {"-d", '{' + rain(1) + '}'});
    };
    REQUIRE(stage.on_box(post_locally).ends_with("200"));
    // Nothing is played unless a game has just been heard.
    CHECK(eventually([&] {
        return stage.on_box(post_locally).ends_with("200") && stage.ctl({"play", "a.wav"}).status == 0;
    }));
    CHECK(contains(stage.ctl({"play", "../secret.wav"}).err, "outside the scene's sound folder"));
    CHECK(
        contains(stage.ctl({"set", "bed.a.file", "../secret.wav"}).err, "outside the scene's sound folder"));
    CHECK(contains(stage.ctl({"record", stage / "flight"}).out, "saved the last"));
    CHECK(contains(stage.stop(), fingerprint));

    stage.serve({"--remote"});
    CHECK(stage.ctl({"get", "bed.a.gain_db"}).out == "-20\n");

    stage.serve({});
    CHECK_THROWS(Caller{default_port});
    CHECK_THROWS(Caller{default_web_port});
    CHECK(contains(stage.invitation().err, "start it with --remote"));
}

TEST_CASE(
    "from another host, tuning takes the tuning token, TLS, the right certificate and no foreign page") {
    if (skipped()) {
        return;
    }
    const Stage stage;
    const std::string list = with_token(stage.token("tuning"), R"("list": {})");
    CHECK(Stage::post(list).ends_with("200"));
    CHECK(contains(Stage::post(with_token("")), "needs the tuning token"));
    CHECK(contains(Stage::post(with_token("", rain(1))), "each POST needs the game token"));
    CHECK(contains(Stage::post(with_token(std::string(48, '0'))), "not one of this daemon's tokens"));
    CHECK(contains(Stage::post(with_token(stage.token("game"))), "needs the tuning token"));
    const std::string own_token = contents_of(stage / "box/run/roomtone/token").substr(0, 48);
    CHECK(contains(Stage::post(with_token(own_token)), "not one of this daemon's tokens"));
    CHECK(stage.pair(stage.token("game")).status == 1);
    CHECK(Stage::post(R"({"token": ")" + stage.token("tuning") + R"(" oops})").ends_with("400"));

    CHECK(Stage::post(list, {"-H", "Origin: https://192.0.2.1:7461"}).ends_with("200"));
    CHECK(Stage::post(list, {"-H", "Host: " + own_name(), "-H", "Origin: https://" + own_name()})
              .ends_with("200"));
    for (const char* const header : {"Origin: https://example.org", "Origin: http://192.0.2.1:7461",
                                     "Origin: null", "Host: example.org:7461"}) {
        CHECK_MESSAGE(Stage::post(list, {"-H", header}).ends_with("403"), header);
    }

    CHECK(Stage::curl("http://192.0.2.1:7461/message", {"-d", list, "-H", "Host: 127.0.0.1"}) == "000");
    const Caller plain(default_port);
    plain.send(Link::frame_of(list));
    CHECK(contains(plain.hear_until_hung_up(), "only over TLS"));

    const Reading before = stage.status();
    CHECK(contains(stage.ctl({"pair", "--fingerprint", std::string(64, 'a')}, stage.token("game")).err,
                   "another fingerprint"));
    CHECK(stage.status().refused == before.refused);  // That token would have been.
    CHECK_FALSE(fs::exists(stage / "laptop/roomtone/paired"));
    CHECK(contains(stage.stop(), "refused a message"));
}

TEST_CASE("from another host, health and metrics take a token that allows nothing else") {
    if (skipped()) {
        return;
    }
    const Stage stage;
    for (const std::string path : {"/healthz", "/livez", "/metrics"}) {
        const auto get = [&](const std::string& authorization) {
            return Stage::curl("https://192.0.2.1:7461" + path, {"-H", "Authorization: " + authorization});
        };
        CHECK(get("Bearer " + stage.token("tuning")).ends_with("\n200"));
        CHECK(get("bearer  " + stage.token("monitoring")).ends_with("\n200"));
        for (const std::string& wrong :
             {std::string(), std::string("Bearer"), "Bearer " + stage.token("game")}) {
            CHECK(get(wrong).ends_with("Bearer TOKEN\n401"));
        }
    }
    for (const std::string& body : {rain(1), std::string(R"("status": {})"), std::string(R"("undo": {})")}) {
        CHECK(contains(Stage::post(with_token(stage.token("monitoring"), body)), "not one of this daemon's"));
    }
    CHECK(contains(stage.invitation().out, stage.token("monitoring")));

    const std::string certificate = stage / "box/roomtone/remote/roomtone.crt";
    CHECK(contains(stage.invitation().out, certificate));
    CHECK_FALSE(contains(contents_of(certificate), "KEY-----"));
    CHECK(contains(run({"curl", "-s", "--noproxy", "*", "--cacert", certificate, "--connect-to",
                        "::192.0.2.1:", "--oauth2-bearer", stage.token("monitoring"),
                        "https://" + own_name() + ":7461/metrics"})
                       .out,
                   "roomtone_healthy 1"));
    CHECK_FALSE(contains(stage.stop(), stage.token("monitoring")));
}

TEST_CASE("a second room has the web port after its own port, and answers to a router's name for the box") {
    if (skipped()) {
        return;
    }
    Stage stage;
    stage.serve({"--machine", stage.write("hall.toml", "port = 7470\nremote = true")});
    const std::string name = own_name().substr(0, own_name().find('.'));
    const auto page_at = [](const std::string& host) {
        return Stage::curl("https://192.0.2.1:7471/", {"-H", "Host: " + host});
    };
    CHECK(page_at(name + ".lan:7471").ends_with("200"));
    CHECK(page_at(name + ".lan.example.org:7471").ends_with("403"));
}

TEST_CASE("a game on another host is heard with its token, and warned once without") {
    if (skipped()) {
        return;
    }
    Stage stage;
    for (const std::string token : {"", "guess"}) {
        const double refused = stage.status().refused;
        const Client game = game_with(token);
        roomtone_commit(game);
        REQUIRE(eventually([&] { return stage.status().refused > refused + 3; }));
        roomtone_warning warning{};
        REQUIRE(roomtone_next_warning(game, &warning) == 1);
        CHECK(contains(warning.message, token.empty() ? "has no token" : "refused this game's token"));
        CHECK(roomtone_next_warning(game, &warning) == 0);
        CHECK(stage.status().games.empty());
    }
    const Client game = game_with(stage.token("game"));
    CHECK(makes_it_rain(stage, game, 0.25));
    CHECK(makes_it_rain(stage, game, 0.5));
    CHECK_FALSE(contains(stage.stop(), "guess"));
    stage.serve({"--remote"});
    CHECK(makes_it_rain(stage, game, 0.75));
    CHECK(makes_it_rain(stage, stage.on_box([] { return game_with("needless", "127.0.0.1"); }), 1));
}

TEST_CASE("to another host, a snapshot of over 1200 bytes goes by TCP") {
    if (skipped()) {
        return;
    }
    const Stage stage;
    const auto datagram_counts = [] {
        const std::string counts = contents_of("/proc/thread-self/net/snmp");
        return counts.substr(counts.find("Udp:"));
    };
    const std::string none = datagram_counts();
    const Client game = game_with(stage.token("game"));
    // Twelve bytes each.
    const std::vector<float> offsets(3 * 100, 1);
    roomtone_population crowd{.kind = "pedestrian", .offsets = offsets.data(), .count = 100};
    roomtone_set_population(game, &crowd);
    REQUIRE(makes_it_rain(stage, game, 0.25));
    REQUIRE(makes_it_rain(stage, game, 0.5));
    CHECK(datagram_counts() == none);

    crowd.count = 60;
    roomtone_set_population(game, &crowd);
    roomtone_commit(game);
    CHECK(eventually([&] { return datagram_counts() != none; }));
}

TEST_CASE("datagrams from another host count only while their game's connection lives") {
    if (skipped()) {
        return;
    }
    const Stage stage;
    const Caller datagrams(default_port, Caller::Kind::udp);
    const auto counts = [&] {
        const Reading before = stage.status();
        Reading after;
        datagrams.send(encode(with_token("", rain(1))));
        REQUIRE(eventually([&] {
            after = stage.status();
            return after.accepted + after.refused > before.accepted + before.refused;
        }));
        return after.accepted > before.accepted;
    };
    CHECK_FALSE(counts());
    {
        const Caller connection(default_port);
        connection.send(Link::frame_of(with_token(stage.token("game"), R"("zones": {})")));
        REQUIRE_FALSE(connection.hear().empty());
        CHECK(counts());
    }
    CHECK(eventually([&] { return !counts(); }));
}

TEST_CASE("strangers are soon closed, may send little, and keep nobody out") {
    if (skipped()) {
        return;
    }
    const Stage stage;
    const std::string greeting = Link::frame_of(with_token(stage.token("game"), R"("zones": {})"));
    const Caller known(default_port);
    known.send(greeting);
    const std::string welcome = known.hear();
    REQUIRE_FALSE(welcome.empty());

    std::list<Caller> idlers;
    for (std::size_t i = 0; i < 300; ++i) {
        idlers.emplace_back(default_port);
        idlers.emplace_back(default_web_port);
    }
    CHECK(stage.pair(stage.token("tuning")).err == "");
    CHECK(makes_it_rain(stage, game_with(stage.token("game")), 1));
    CHECK(
        std::ranges::all_of(idlers, [](const Caller& idler) { return idler.hear_until_hung_up().empty(); }));
    known.send(greeting);
    CHECK(known.hear() == welcome);

    const std::string much(limits::stranger_message_bytes + 1, ' ');
    CHECK(Stage::post(much).ends_with("413"));
    const Caller talker(default_port);
    talker.send("\xff\xff\x7f" + much);
    std::ignore = talker.hear_until_hung_up();
    CHECK(stage.status().last_refusal == stranger_refusal);
    CHECK(std::ranges::count(stage.stop(), '\n') < 10);
}

}  // namespace
}  // namespace roomtone::test
