#include "app/daemon/daemon.h"

#include <future>

#include <unistd.h>

#include "app/daemon/live_show.h"
#include "app/daemon/log.h"
#include "app/daemon/panel_files.h"
#include "app/daemon/recording_file.h"
#include "app/daemon/web_bridge.h"
#include "app/daemon/worker.h"
#include "io/device/device.h"
#include "io/media/streamer.h"
#include "io/net/credentials.h"
#include "io/net/tokens.h"
#include "io/net/user_folders.h"

namespace roomtone {
namespace {

using Clock = std::chrono::steady_clock;

/// The fade, and time for it to get through the device's buffer.
constexpr Seconds closing_time{0.25};

/// What the daemon has got hold of before it starts.
struct Resources {
    std::unique_ptr<Server> server;
    std::unique_ptr<WebServer> web;
    std::unique_ptr<Device> device;
    std::unique_ptr<RecordingFile> recording;
    /// Empty if there can be none.
    std::string token;
    /// Only when other hosts may connect.
    std::optional<Credentials> remote;
};

/// Owns the threads: control (the caller's), web, audio, streaming, the loader of one-shots, the one that
/// prepares new versions of scenes, and the one that writes a recording.
class Daemon {
public:
    Daemon(std::vector<LoadedScene> scenes, std::uint64_t seed, Resources resources)
        : token_(std::move(resources.token)),
          remote_(std::move(resources.remote)),
          recording_(std::move(resources.recording)),
          server_(std::move(resources.server)),
          show_(std::move(scenes), {resources.device->layout(), seed}, surroundings()),
          web_(std::move(resources.web), web_ports()),
          device_(std::move(resources.device)) {}

    Result<> run() {
        device_->start([this](Block& out) { show_.render(out); });
        server_->post([this] { announce(); });
        server_->run({
            .on_message = [this](std::string_view bytes,
                                 Peer peer) { return receive(bytes, sender_of(peer)); },
            .on_fault = [this](const std::string& reason,
                               Peer peer) { show_.controller().refuse(reason, sender_of(peer)); },
            .on_close = [this](Peer peer) { show_.part_with(peer.id); },
            .on_tick = [this] { tick(); },
            .on_signal =
                [this] {
                    show_.close();
                    closing_at_ = now() + closing_time;
                },
        });
        return {};
    }

private:
    [[nodiscard]] Seconds now() const { return Clock::now() - started_; }

    void announce() const {
        log::info(fmt::format(
            "playing {} on {}; listening on {}:{}, UDP and TCP; the web port is http://127.0.0.1:{}/",
            device_->layout().name, device_->state().name, remote_ ? "0.0.0.0" : "127.0.0.1", server_->port(),
            web_.port()));
        // The link holds the token, which must not reach a log.
        if (isatty(STDOUT_FILENO) != 0 && !token_.empty()) {
            fmt::print("Tune it at {}\n", local_panel_link(web_.port(), token_));
        } else {
            log::info(
                fmt::format("`roomtone ctl --port {} panel` prints the link for tuning it", server_->port()));
        }
        if (remote_) {
            announce_to_other_hosts(*remote_);
        }
    }

    void announce_to_other_hosts(const Credentials& credentials) const {
        log::info(
            fmt::format("other hosts may connect with a token, which `roomtone ctl --port {} pair` prints; "
                        "the certificate's SHA-256 fingerprint is {}",
                        server_->port(), credentials.fingerprint));
        if (isatty(STDOUT_FILENO) != 0) {
            for (const std::string& address : own_addresses()) {
                fmt::print("From another host, tune it at {}\n",
                           pairing_link(address, web_.port(), credentials.tuning_token));
            }
        }
    }

    [[nodiscard]] Right right_of(std::string_view shown) const {
        if (is_token(shown, token_) || (remote_ && is_token(shown, remote_->tuning_token))) {
            return Right::tuning;
        }
        return remote_ && is_token(shown, remote_->game_token) ? Right::world : Right::none;
    }

    bool receive(std::string_view bytes, const Sender& sender) {
        return !closing_at_ && show_.controller().receive(bytes, sender, now());
    }

    void tick() {
        show_.tick(now());
        web_.tick(now());
        if (closing_at_ && now() >= *closing_at_) {
            server_->stop();
        }
    }

    Sender sender_of(Peer peer) {
        if (peer.datagram) {
            return {.socket = peer.id, .kind = Sender::Kind::datagram, .host = dotted(peer.host)};
        }
        return {.socket = peer.id,
                .host = dotted(peer.host),
                .answer = [this, peer](const std::string& answer) { server_->send(peer, answer); }};
    }

    void run_load(PlayLoader::Load load, std::function<void(Result<LoadedClip>)> done) {
        loader_.post([this, load = std::move(load), done = std::move(done)] {
            server_->post([done, clip = load()]() mutable { done(std::move(clip)); });
        });
    }

    void run_edit(std::function<void()> job, std::function<void()> done) {
        editor_.post([this, job = std::move(job), done = std::move(done)] {
            job();
            server_->post(done);
        });
    }

    WebBridge::Ports web_ports() {
        return {
            .post = std::bind_front(&Server::post, server_.get()),
            .receive = std::bind_front(&Daemon::receive, this),
            .refuse = [this](const std::string& reason,
                             const Sender& sender) { show_.controller().refuse(reason, sender); },
            .part_with = std::bind_front(&LiveShow::part_with, &show_),
            .is_valid = [this](std::string_view token) { return right_of(token) != Right::none; },
        };
    }

    LiveShow::Surroundings surroundings() {
        const auto output = [this] {
            return wire::OutputStatus{device_->state().name, std::string(device_->layout().name),
                                      device_->state().underruns, web_.port()};
        };
        LiveShow::Surroundings around{.control = {.stream = std::bind_front(&Streamer::add, &streamer_),
                                                  .run_load = std::bind_front(&Daemon::run_load, this),
                                                  .warn = log::warn,
                                                  .output = output,
                                                  .right_of = std::bind_front(&Daemon::right_of, this)},
                                      .tuning = {.run = std::bind_front(&Daemon::run_edit, this),
                                                 .inform = log::info,
                                                 .warn = log::warn,
                                                 .tweak_folder = state_folder() / "tweaks"}};
        if (recording_) {
            around.record = std::bind_front(&RecordingFile::append, recording_.get());
        }
        return around;
    }

    // Each thread comes after what it uses, so that it ends first.
    std::string token_;
    std::optional<Credentials> remote_;
    std::unique_ptr<RecordingFile> recording_;
    Streamer streamer_{log::warn};
    std::unique_ptr<Server> server_;
    LiveShow show_;
    Clock::time_point started_ = Clock::now();
    std::optional<Seconds> closing_at_;
    WebBridge web_;
    Worker loader_;
    Worker editor_;
    std::unique_ptr<Device> device_;
};

/// Once a sound server has died, every PortAudio call that would close its stream hangs for good,
/// and a thread stuck on a dead disk cannot be joined. Neither may keep the process alive.
void close_or_exit(std::unique_ptr<Daemon> daemon) {
    const auto closed = std::async(std::launch::async, [&] { daemon.reset(); });
    if (closed.wait_for(std::chrono::milliseconds(600)) == std::future_status::timeout) {
        log::warn("the device or the disk does not answer; leaving without closing it");
        std::_Exit(EXIT_SUCCESS);
    }
}

}  // namespace

std::string local_panel_link(std::uint32_t web_port, const std::string& token) {
    return fmt::format("http://127.0.0.1:{}/#token={}", web_port, token);
}

Result<> serve(std::vector<LoadedScene> scenes, const ServeOptions& options) {
    std::optional<Credentials> remote;
    if (options.remote) {
        auto credentials = Credentials::keep();
        if (!credentials) {
            return failure("cannot let other hosts in: {}", credentials.error());
        }
        remote = std::move(*credentials);
    }
    auto server = Server::listen(options.port, remote ? Reach::every_interface : Reach::loopback);
    if (!server) {
        return failure("{}; choose another with --port", server.error());
    }
    auto web = open_web_port(options.port == 0 ? options.web_port.value_or(0) : options.web_port,
                             panel_files(), remote ? remote->certificate : "");
    if (!web) {
        return failure(web);
    }
    auto device = open_device({.name = options.device, .layout = options.layout}, {log::info, log::warn});
    if (!device) {
        return failure(device);
    }
    auto recording = options.record.empty() ? nullptr : RecordingFile::create(options.record);
    if (!recording) {
        return failure(recording);
    }
    const auto token = keep_token(local_token_file());
    if (!token) {
        log::warn("there can be no tuning token, so nothing can tune this daemon: " + token.error());
    }
    auto daemon =
        std::make_unique<Daemon>(std::move(scenes), options.seed,
                                 Resources{std::move(*server), std::move(*web), std::move(*device),
                                           std::move(*recording), token.value_or(""), std::move(remote)});
    return daemon->run().map([&] { close_or_exit(std::move(daemon)); });
}

}  // namespace roomtone
