#include "app/daemon/daemon.h"

#include <future>

#include "app/daemon/announcement.h"
#include "app/daemon/live_show.h"
#include "app/daemon/log.h"
#include "app/daemon/resources.h"
#include "app/daemon/vitals.h"
#include "app/daemon/web_bridge.h"
#include "app/daemon/worker.h"
#include "core/dsp/speaker_feed.h"
#include "io/media/streamer.h"
#include "io/net/user_folders.h"

namespace roomtone {
namespace {

using Clock = std::chrono::steady_clock;

/// The fade, and time for it to get through the device's buffer.
constexpr Seconds closing_time{0.25};

/// The time zone is read once, before the web thread, whose library reads it too, has started.
auto local_clock() {
    tzset();
    return [](Seconds) { return local_time(std::time(nullptr)); };
}

/// Owns the threads: control (the caller's), web, audio, streaming, the loader of one-shots, the one that
/// prepares new versions of scenes, and the one that writes a recording.
class Daemon {
public:
    Daemon(std::vector<LoadedScene> scenes, const ServeOptions& options, Resources resources)
        : keys_(std::move(resources.keys)),
          recording_(std::move(resources.recording)),
          server_(std::move(resources.server)),
          show_(std::move(scenes), {resources.device->layout(), options.seed}, surroundings(options)),
          vitals_(show_, *resources.device),
          feed_(resources.device->layout(), options.feed),
          device_(std::move(resources.device)),
          web_(std::move(resources.web), web_ports()) {}

    void run() {
        device_->start([this](Block& out) {
            vitals_.time([&] {
                show_.render(out);
                feed_.process(out);
            });
        });
        server_->post([this] { announce(*device_, server_->port(), web_.port(), keys_); });
        server_->run({
            .on_message = [this](std::string_view bytes,
                                 Peer peer) { return receive(bytes, sender_of(peer)); },
            .on_fault = [this](const std::string& reason,
                               Peer peer) { show_.controller().refuse(reason, sender_of(peer)); },
            .on_close = [this](Peer peer) { show_.part_with(peer.id); },
            .on_tick = [this] { tick(); },
            .on_signal =
                [this] {
                    ServiceManager::stopping();
                    show_.close();
                    closing_at_ = now() + closing_time;
                },
        });
    }

private:
    [[nodiscard]] Seconds now() const { return Clock::now() - started_; }

    bool receive(std::string_view bytes, const Sender& sender) {
        return !closing_at_ && show_.controller().receive(bytes, sender, now());
    }

    void tick() {
        show_.tick(now());
        vitals_.tick(now());
        web_.tick(now());
        if (closing_at_ && now() >= *closing_at_) {
            server_->stop();
        }
    }

    Sender sender_of(Peer peer) {
        if (peer.datagram) {
            return {.socket = peer.id, .kind = Sender::Kind::datagram, .host = dotted(peer.host)};
        }
        return {.socket = peer.id, .host = dotted(peer.host), .answer = server_->way_back_to(peer)};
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
            .metrics = std::bind_front(&Vitals::metrics, &vitals_),
            .right_of = std::bind_front(&Keys::right_of, &keys_),
            .may_monitor = std::bind_front(&Keys::may_monitor, &keys_),
            .trouble =
                [this](WebPage page) {
                    return page == WebPage::health ? vitals_.trouble(now()) : vitals_.fault(now());
                },
        };
    }

    LiveShow::Surroundings surroundings(const ServeOptions& options) {
        const auto output = [this] {
            wire::OutputStatus status = vitals_.output(now());
            status.web_port = web_.port();
            return status;
        };
        LiveShow::Surroundings around{
            .control = {.stream = std::bind_front(&Streamer::add, &streamer_),
                        .run_load = std::bind_front(&Daemon::run_load, this),
                        .warn = log::warn,
                        .output = output,
                        .right_of = std::bind_front(&Keys::right_of, &keys_)},
            .tuning = {.run = std::bind_front(&Daemon::run_edit, this),
                       .inform = log::info,
                       .warn = log::warn,
                       .tweak_folder = state_folder() / "tweaks",
                       .last_good_folder = options.last_good_folder},
            .wall_clock = local_clock(),
            .variables_folder = state_folder() / "variables" / std::to_string(server_->port())};
        if (recording_) {
            around.record = std::bind_front(&RecordingFile::append, recording_.get());
        }
        return around;
    }

    // Each thread comes after what it uses, so that it ends first.
    Keys keys_;
    std::unique_ptr<RecordingFile> recording_;
    Streamer streamer_{log::warn};
    std::unique_ptr<Server> server_;
    LiveShow show_;
    Vitals vitals_;
    Clock::time_point started_ = Clock::now();
    std::optional<Seconds> closing_at_;
    Worker loader_;
    Worker editor_;
    SpeakerFeed feed_;  ///< The audio thread's.
    std::unique_ptr<Device> device_;
    WebBridge web_;
};

/// A thread that is stuck on a dead disk cannot be joined, and must not keep the process alive.
void close_or_exit(std::unique_ptr<Daemon> daemon) {
    const auto closed = std::async(std::launch::async, [&] { daemon.reset(); });
    if (closed.wait_for(std::chrono::milliseconds(600)) == std::future_status::timeout) {
        log::warn("the device or the disk does not answer; leaving without closing it");
        std::_Exit(EXIT_SUCCESS);
    }
}

}  // namespace

Result<> serve(std::vector<LoadedScene> scenes, const ServeOptions& options) {
    return Resources::acquire(options).transform([&](Resources resources) {
        auto daemon = std::make_unique<Daemon>(std::move(scenes), options, std::move(resources));
        daemon->run();
        close_or_exit(std::move(daemon));
    });
}

}  // namespace roomtone
