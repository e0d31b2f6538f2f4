#include "app/control/controller.h"

#include "app/intake/sent_signals.h"
#include "app/intake/undefined_names.h"
#include "core/base/text.h"

namespace roomtone {
namespace {

constexpr Seconds closing_fade{0.1};

/// A snapshot that is refused still shows that its game is there.
bool may_change_the_sound(const wire::Message& message) {
    const auto* const invalid = std::get_if<wire::Invalid>(&message.body);
    return std::holds_alternative<wire::Snapshot>(message.body) ||
           std::holds_alternative<wire::Play>(message.body) ||
           std::holds_alternative<wire::Variables>(message.body) ||
           std::holds_alternative<WeekTime>(message.body) ||
           std::holds_alternative<wire::Zones>(message.body) || (invalid != nullptr && invalid->was_snapshot);
}

}  // namespace

Controller::Controller(std::vector<LoadedScene> scenes, const Options& options, Ports ports)
    : options_(options),
      log_(ports.warn),
      ports_(std::move(ports)),
      access_(ports_.right_of),
      roster_(options.hold),
      understudy_([this](const std::string& warning) { warn(warning); }) {
    ports_.warn = [this](const std::string& warning) { warn(warning); };
    for (LoadedScene& scene : scenes) {
        scenes_.emplace_back(next_id<SceneId>(scenes_),
                             std::make_shared<Edition>(std::move(scene), options.layout, options.seed),
                             options.seed, ports_, variables_,
                             [this](const std::string& name) { note_unknown(name); });
    }
    playing_ = &scenes_.front();
    heard_ = playing_->edition();
}

bool Controller::receive(std::string_view bytes, const Sender& sender, Seconds now) {
    now_ = now;
    auto message = wire::decode(bytes);
    if (!message) {
        refuse(message.error(), sender);
        return false;
    }
    if (const auto admitted = access_.admit(*message, sender); !admitted) {
        refuse(admitted.error(), sender, message->id);
        return sender.host.empty();
    }
    if (sender.kind == Sender::Kind::datagram && !std::holds_alternative<wire::Snapshot>(message->body) &&
        !std::holds_alternative<wire::Invalid>(message->body)) {
        refuse("only a snapshot counts over UDP; send anything else over TCP", sender);
        return true;
    }
    if (may_change_the_sound(*message)) {
        if (ports_.witness) {
            ports_.witness(bytes, *message, sender, now);
        }
        notice_silence(now);
    }
    std::visit([&](auto& body) { take(body, *message, sender); }, message->body);
    roster_.note_sequence(*message, sender.socket, now);
    counts_.lost = roster_.lost();
    return true;
}

void Controller::part_with(std::uint64_t socket) {
    for (StageManager& scene : scenes_) {
        scene.zones().drop_socket(socket);
    }
    subscriptions_.remove(socket);
    access_.part_with(socket);
}

void Controller::take(const wire::Invalid& invalid, const wire::Message& message, const Sender& sender) {
    if (invalid.was_snapshot) {
        roster_.keep_alive(message.client_id, now_);
    }
    refuse(invalid.reason, sender, message.id);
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
    } else {
        StageManager& scene = scene_named(message.scene);
        for (const std::string& name : undefined_in(play, scene.edition()->scene())) {
            note_unknown(name);
            unknown_names_.publish(*playing_, subscriptions_);
        }
        scene.play(play, now_, conclude);
    }
}

void Controller::take(const wire::Zones& zones, const wire::Message& message, const Sender& sender) {
    StageManager& scene = scene_named(message.scene);
    if (const auto edited = scene.zones().edit(zones, message.client_id, sender.socket); !edited) {
        for (const std::string& name : undefined_in(zones, scene.edition()->scene())) {
            note_unknown(name);
        }
        unknown_names_.publish(*playing_, subscriptions_);
        refuse(edited.error(), sender, message.id);
        return;
    }
    scene.flush_zones();
    accept(sender, message.id);
}

void Controller::take(const wire::Sound& sound, const wire::Message& message, const Sender& sender) {
    const Edition& edition = heard_of(scene_named(message.scene));
    if (const auto route = edition.router.route(sound); !route) {
        refuse(route.error(), sender, message.id);
    } else if (sender.answer) {
        sender.answer(
            wire::encode_sound_mix(message.id, *route, edition.scene().desk, edition.stage->report().desk));
    }
}

void Controller::take(const wire::Object& object, const wire::Message& message, const Sender& sender) {
    const Edition& listeners = heard();
    const StageManager& scene = scene_named(message.scene);
    if (const auto room = scene.own_room_of(object); !room) {
        refuse(room.error(), sender, message.id);
    } else if (sender.answer) {
        sender.answer(*room
                          ? wire::encode_acoustics(message.id, {&**room, 1}, scene.edition()->scene().reverbs)
                          : wire::encode_acoustics(message.id, listeners.stage->report().rooms,
                                                   listeners.scene().reverbs));
    }
}

void Controller::take(const wire::Subscribe& subscribe, const wire::Message& message, const Sender& sender) {
    if (!sender.answer) {
        return;
    }
    subscriptions_.add(sender, message.id, subscribe);
    unknown_names_.retell();
    if (!subscribe.acoustics && !subscribe.mix) {
        accept(sender, message.id);
    }
    publish();
}

void Controller::take(const wire::StatusRequest& /*request*/, const wire::Message& message,
                      const Sender& sender) {
    if (sender.answer) {
        sender.answer(wire::encode_status(message.id, status()));
    }
}

void Controller::take(const wire::Tuning& tuning, const wire::Message& message, const Sender& sender) {
    const StageManager& scene = scene_named(message.scene);
    if (!message.scene.empty() && folded(message.scene) != folded(scene.edition()->name)) {
        refuse(fmt::format("the daemon has no scene {}", in_quotes(message.scene)), sender, message.id);
    } else if (tune_) {
        tune_(tuning.bytes, scene.id(), sender);
    }
}

StageManager& Controller::scene_named(const std::string& name) {
    const auto scene = std::ranges::find(
        scenes_, folded(name), [](const StageManager& each) { return folded(each.edition()->name); });
    if (scene == scenes_.end() && !name.empty()) {
        note_unknown("scene." + name);
    }
    return scene == scenes_.end() ? *playing_ : *scene;
}

void Controller::accept(const Sender& sender, std::uint32_t id, const std::string& said) {
    ++counts_.accepted;
    if (sender.answer && id != 0) {
        sender.answer(wire::encode_done(id, said));
    }
}

void Controller::refuse(const std::string& reason, const Sender& sender, std::uint32_t id) {
    ++counts_.refused;
    counts_.last_refusal = reason;
    decline(reason, sender, id);
}

void Controller::decline(const std::string& reason, const Sender& sender, std::uint32_t id) {
    warn("refused a message: " + reason, sender.label);
    if (sender.answer) {
        sender.answer(wire::encode_error(id, reason));
    }
}

void Controller::close() {
    closed_ = true;
    ports_.submit({.input = FadeOut{closing_fade}});
}

void Controller::tick(Seconds now) {
    if (closed_) {
        return;
    }
    notice_silence(now);
    stand_in();
    for (StageManager& scene : scenes_) {
        scene.tick(now, &scene == playing_);
    }
    if (heard_ != playing_->edition()) {
        std::ignore = heard();
    }
    publish();
}

void Controller::publish() {
    subscriptions_.publish(&wire::Subscribe::acoustics, now_, [this](std::uint32_t id) {
        const Edition& edition = heard();
        return wire::encode_acoustics(id, edition.stage->report().rooms, edition.scene().reverbs);
    });
    subscriptions_.publish(&wire::Subscribe::mix, now_,
                           [this](std::uint32_t id) { return wire::encode_mix(id, mix()); });
    // A game that has started the daemon does not see its log.
    subscriptions_.publish(&wire::Subscribe::warnings, now_, [this](std::uint32_t id) {
        const wire::OutputStatus output = ports_.output();
        return output.device.empty() && !output.device_error.empty()
                   ? wire::encode_warning(id, "", "nothing is heard: " + output.device_error)
                   : "";
    });
    unknown_names_.publish(*playing_, subscriptions_);
}

Edition& Controller::heard() {
    ports_.catch_up();
    if (heard_ != playing_->edition()) {
        const Report& report = playing_->edition()->stage->report();
        const bool is_newer = report.published && report.output.time >= heard_->stage->report().output.time;
        if (is_newer) {
            heard_ = playing_->edition();
            heard_scene_ = playing_->id();
        }
    }
    return *heard_;
}

Edition& Controller::heard_of(const StageManager& scene) {
    Edition& newest = heard();
    return scene.id() == heard_scene_ ? newest : *scene.edition();
}

wire::Mix Controller::mix() {
    const Edition& edition = heard();
    const Scene& scene = edition.scene();
    const Report& report = edition.stage->report();
    wire::Mix mix{.scene_name = edition.name, .scene = &scene, .report = &report};
    if (index_of(report.zone) < scene.zones.size()) {
        mix.zone = scene.zones[index_of(report.zone)].name;
    } else if (report.zone != world_zone) {
        mix.zone = playing_->zones().name_of(index_of(report.zone) - scene.zones.size());
    }
    for (const MixGroup& group : scene.desk.groups) {
        mix.group_gains.push_back(edition.router.gain_of(group, report.desk));
    }
    return mix;
}

wire::Status Controller::status() {
    const wire::Snapshot* const snapshot = playing_->snapshot();
    wire::Status status{.mix = mix(),
                        .output = ports_.output(),
                        .tuning = playing_->tuning(),
                        .games = roster_.games(now_),
                        .messages = counts_,
                        .unknown_names = unknown_names_.names(),
                        .sent_signals = snapshot ? signals_in(*snapshot) : std::map<std::string, double>{},
                        .driver = playing_->driver(),
                        .lasting_variables = variables_.lasting(),
                        .time = variables_.time()};
    for (const StageManager& scene : scenes_) {
        status.scenes.push_back(scene.edition()->name);
    }
    return status;
}

void Controller::note_unknown(const std::string& name) {
    if (const auto warning = unknown_names_.note(name)) {
        warn(*warning);
    }
}

void Controller::warn(const std::string& warning, const std::string& label) {
    if (warnings_.passes(warning, now_)) {
        log_(label + warning);
    }
}

}  // namespace roomtone
