#include "app/control/controller.h"

#include <numeric>

#include "core/base/text.h"

namespace roomtone {
namespace {

constexpr Seconds fade_after_hold{1};

/// So that a designer can see what the game offers before the scene uses any of it.
std::map<std::string, double> signals_in(const wire::Snapshot& snapshot) {
    std::map<std::string, double> signals;
    for (const auto& [name, value] : snapshot.variables) {
        signals["var." + name] = value;
    }
    for (const wire::Population& population : snapshot.populations) {
        const double count = std::accumulate(population.counts.begin(), population.counts.end(), 0.0);
        signals["count." + population.kind] += count;
        if (!population.state.empty()) {
            signals["count." + population.kind + '.' + population.state] += count;
        }
    }
    return signals;
}

Playback playback_of(const wire::Play& play, double metre) {
    const auto falloff = [&](std::size_t i) {
        return play.falloff.empty() ? default_falloff.at(i) * metre : play.falloff[i];
    };
    const std::optional<double> level = play.sound.sound_level;
    return {.position = play.position,
            .falloff = {level && play.falloff.empty() ? Falloff::Law::sound_level : Falloff::Law::taper,
                        falloff(0), falloff(1), level.value_or(normal_sound_level)},
            .gain = play.gain,
            .send = play.send,
            .pitch = play.pitch,
            .zoning = {play.position && !play.ignore_zones ? Zoning::By::position : Zoning::By::exemption}};
}

}  // namespace

Controller::Controller(const Scene& scene, Seconds hold, std::uint64_t seed, Ports ports)
    : scene_(scene),
      ports_(std::move(ports)),
      roster_(hold),
      frames_(scene, seed, [this](const std::string& name) { note_unknown(name); }),
      zones_(scene),
      router_(scene.desk),
      acoustics_(scene),
      plays_(scene.world.sounds, ports_.run_load, [this](const std::string& warning) { warn(warning); }),
      soundscapes_(scene, seed, plays_, router_, ports_.submit,
                   [this](const std::string& warning) { warn(warning); }) {}

bool Controller::receive(std::string_view bytes, const Sender& sender, Seconds now) {
    notice_silence(now);
    auto message = wire::decode(bytes);
    if (!message) {
        refuse(message.error(), sender);
        return false;
    }
    if (sender.datagram && !std::holds_alternative<wire::Snapshot>(message->body) &&
        !std::holds_alternative<wire::Invalid>(message->body)) {
        refuse("only a snapshot counts over UDP; send anything else over TCP", sender);
    } else {
        std::visit([&](auto& body) { take(body, *message, sender); }, message->body);
    }
    return true;
}

void Controller::part_with(std::uint64_t socket) {
    zones_.drop_socket(socket);
    acoustics_.unsubscribe(socket);
}

void Controller::take(const wire::Invalid& invalid, const wire::Message& message, const Sender& sender) {
    if (invalid.was_snapshot) {
        roster_.keep_alive(message.client_id, now_);
    }
    refuse(invalid.reason, sender, message.id);
}

void Controller::take(wire::Snapshot& snapshot, const wire::Message& message, const Sender& sender) {
    const Roster::Standing standing = roster_.hear(message, sender.socket, now_);
    if (standing == Roster::Standing::stale) {
        ++counts_.stale;
        if (sender.answer && message.id != 0) {
            sender.answer(
                wire::encode_error(message.id, "a snapshot with a later sequence has already come"));
        }
        return;
    }
    if (standing == Roster::Standing::newly_audible) {
        zones_.listen_to(message.client_id);
        zones_.flush(ports_.submit);
    }
    if (standing != Roster::Standing::inaudible) {
        snapshot_ = std::move(snapshot);
        ports_.submit(frames_.build(*snapshot_, standing == Roster::Standing::newly_audible, now_));
    }
    accept(sender, message.id);
}

void Controller::take(const wire::Play& play, const wire::Message& message, const Sender& sender) {
    const auto conclude = [this, sender, id = message.id,
                           name = play.sound.file + play.event](const Result<>& result) {
        if (result) {
            accept(sender, id);
        } else {
            refuse(fmt::format("cannot play {}: {}", in_quotes(name), result.error()), sender, id);
        }
    };
    if (roster_.is_drowned_out(message.client_id, now_)) {
        conclude(failure("a newer game is the audible one"));
        return;
    }
    if (!play.event.empty()) {
        conclude(
            frames_.shot_of(play, now_).and_then([&](const EventShot& shot) { return submit_shot(shot); }));
        return;
    }

    Playback shot = playback_of(play, scene_.world.axes.metre);
    shot.reverb = frames_.objects().reverb_of(play.rays, play.position.value_or(Vec3{}));
    if (const auto routed =
            router_.lasting_route(play.sound).map([&](const Route* route) { shot.route = route; });
        !routed) {
        conclude(routed);
        return;
    }
    const ClipRequest request{play.sound.file, play.position ? ClipChannels::mono : ClipChannels::separate};
    plays_.fetch(request, [=, this](const auto& clip) mutable {
        conclude(clip.and_then([&](const std::shared_ptr<const Clip>& loaded) {
            shot.clip = loaded;
            return submit_shot(std::move(shot));
        }));
    });
}

Result<> Controller::submit_shot(Input shot) const {
    if (!snapshot_) {
        return failure("nothing is heard until a game sends a snapshot");
    }
    if (!ports_.submit(std::move(shot))) {
        return failure("{} plays are already queued, which is the limit", limits::waiting_plays);
    }
    return {};
}

void Controller::take(const wire::Zones& zones, const wire::Message& message, const Sender& sender) {
    if (const auto edited = zones_.edit(zones, message.client_id, sender.socket); !edited) {
        refuse(edited.error(), sender, message.id);
        return;
    }
    zones_.flush(ports_.submit);
    accept(sender, message.id);
}

void Controller::take(const wire::Sound& sound, const wire::Message& message, const Sender& sender) {
    if (const auto route = router_.route(sound); !route) {
        refuse(route.error(), sender, message.id);
    } else if (sender.answer) {
        sender.answer(wire::encode_mix(message.id, *route, scene_.desk, ports_.report().desk));
    }
}

void Controller::take(const wire::Object& object, const wire::Message& message, const Sender& sender) {
    if (const auto rooms = acoustics_.rooms_of(object, frames_.objects(), zones_.map(), ports_.report());
        !rooms) {
        refuse(rooms.error(), sender, message.id);
    } else if (sender.answer) {
        sender.answer(wire::encode_acoustics(message.id, *rooms, scene_.reverbs));
    }
}

void Controller::take(const wire::Subscribe& subscribe, const wire::Message& message, const Sender& sender) {
    if (subscribe.acoustics && sender.answer) {
        acoustics_.subscribe(sender, message.id);
        acoustics_.publish(ports_.report, now_);
    } else {
        acoustics_.unsubscribe(sender.socket);
        accept(sender, message.id);
    }
}

// NOLINTNEXTLINE(readability-make-member-function-const): the overloads are picked by the body alone.
void Controller::take(const wire::StatusRequest& /*request*/, const wire::Message& message,
                      const Sender& sender) {
    if (sender.answer) {
        sender.answer(wire::encode_status(message.id, status()));
    }
}

void Controller::accept(const Sender& sender, std::uint32_t id) {
    ++counts_.accepted;
    if (sender.answer && id != 0) {
        sender.answer(wire::encode_done(id));
    }
}

void Controller::refuse(const std::string& reason, const Sender& sender, std::uint32_t id) {
    ++counts_.refused;
    counts_.last_refusal = reason;
    warn("refused a message: " + reason, sender.label);
    if (sender.answer) {
        sender.answer(wire::encode_error(id, reason));
    }
}

void Controller::tick(Seconds now) {
    notice_silence(now);
    zones_.flush(ports_.submit);
    soundscapes_.follow(ports_.wish(), now);
    acoustics_.publish(ports_.report, now);
}

void Controller::notice_silence(Seconds now) {
    now_ = now;
    if (roster_.has_just_emptied(now)) {
        snapshot_.reset();
        ports_.submit(FadeOut{fade_after_hold});
    }
}

wire::Status Controller::status() const {
    const Report& report = ports_.report();
    std::vector<Gain> group_gains;
    group_gains.reserve(scene_.desk.groups.size());
    for (const MixGroup& group : scene_.desk.groups) {
        group_gains.push_back(router_.gain_of(group, report.desk));
    }
    return {.scene = &scene_,
            .report = &report,
            .zone = zones_.name_of(report.zone),
            .group_gains = std::move(group_gains),
            .output = ports_.output(),
            .games = roster_.games(now_),
            .messages = counts_,
            .unknown_names = unknown_names_,
            .sent_signals = snapshot_ ? signals_in(*snapshot_) : std::map<std::string, double>{}};
}

void Controller::note_unknown(const std::string& name) {
    if (unknown_names_.size() < limits::unknown_names && unknown_names_.insert(name).second) {
        warn(fmt::format("the game names {}, which the scene does not define", in_quotes(name)));
    }
}

void Controller::warn(const std::string& warning, const std::string& label) {
    if (warnings_.passes(warning, now_)) {
        ports_.warn(label + warning);
    }
}

}  // namespace roomtone
