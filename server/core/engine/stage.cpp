#include "core/engine/stage.h"

#include <algorithm>

#include "core/render/renderer.h"
#include "core/resolve/resolver.h"

namespace roomtone {

Stage::Stage(std::shared_ptr<const PreparedScene> prepared, const Layout& layout, std::uint64_t seed)
    : prepared_(std::move(prepared)),
      senses_(std::make_unique<Senses>(prepared_->scene, seed)),
      resolver_(std::make_unique<Resolver>(*prepared_, seed)),
      renderer_(std::make_unique<Renderer>(*prepared_, layout, seed)),
      some_play_in_pause_(std::ranges::any_of(prepared_->scene.desk.rules, &MixRule::plays_in_pause)),
      reports_(Report(prepared_->scene)) {}

Stage::~Stage() = default;

void Stage::recall(const WorldFrame& frame) noexcept {
    senses_->observe(frame);
}

std::span<const StreamPlayer> Stage::streams() const noexcept {
    return renderer_->streams();
}

void Stage::apply(Input& input) noexcept {
    if (const auto* const frame = std::get_if<WorldFrame>(&input)) {
        enter(*frame);
    } else if (const auto* const shot = std::get_if<Playback>(&input)) {
        if (may_start(transport_.state(), shot->route->plays_in_pause())) {
            renderer_->start(*shot);
        }
    } else if (const auto* const event = std::get_if<EventShot>(&input)) {
        fire(*event);
    } else if (auto* const changes = std::get_if<ZoneChanges>(&input)) {
        senses_->change(*changes);
    } else if (auto* const cue = std::get_if<SoundscapeCue>(&input)) {
        resolver_->begin(*cue);
    } else if (const auto* const fade = std::get_if<FadeOut>(&input)) {
        if (transport_.state() != PlayState::waiting) {
            transport_.fade_out(fade->time);
        }
    } else if (const auto* const stall = std::get_if<StreamStall>(&input)) {
        renderer_->set_stalled(*stall);
    }
}

void Stage::take_over(Stage& earlier, const Continuity& continuity) noexcept {
    transport_ = earlier.transport_;
    senses_->take_over(*earlier.senses_, continuity);
    resolver_->take_over(*earlier.resolver_, continuity);
    renderer_->take_over(*earlier.renderer_, continuity);
}

SoundscapeWish Stage::wish() noexcept {
    if (transport_.state() == PlayState::waiting) {
        return {};
    }
    senses_->find_zones();
    return resolver_->wish(*senses_);
}

void Stage::fire(const EventShot& shot) noexcept {
    if (!may_start(transport_.state(), resolver_->living().plays_in_pause(shot.event))) {
        return;
    }
    resolver_->living().fire(shot);
    if (const Event& event = prepared_->scene.events[shot.event]; event.disturb_radius > 0) {
        senses_->disturbances().add({shot.position.value_or(senses_->world().listener.position),
                                     event.disturb_radius, Seconds{event.disturb_time + event.disturb_fade},
                                     Seconds{event.disturb_fade}});
    }
}

void Stage::enter(const WorldFrame& frame) noexcept {
    const Arrival arrival = transport_.state() == PlayState::waiting ? Arrival::new_game : frame.arrival;
    if (frame.paused) {
        transport_.pause();
    } else {
        transport_.play();
    }
    if (arrival == Arrival::new_game) {
        senses_->disturbances().clear();
    }
    if (arrival != Arrival::travelled) {
        senses_->forget();
        resolver_->forget(arrival);
        renderer_->leave(arrival);
        if (transport_.closed()) {
            renderer_->clear();
            transport_.skip_fade_in();
        }
    }
    senses_->observe(frame);
}

void Stage::render(Block& out, VoiceCap cap) noexcept {
    const Gain from = transport_.gain();
    const bool was_held = transport_.pause_gain().value == 0;
    transport_.step(some_play_in_pause_);
    const Gain to = transport_.gain();
    if (transport_.state() != PlayState::waiting) {
        senses_->step(transport_.state() == PlayState::playing);
    }
    if (from.value == 0 && to.value == 0) {
        out = {};
        return;
    }
    resolver_->resolve(*senses_, renderer_->loudest(), transport_.state(), transport_.pause_gain());
    renderer_->render(resolver_->plan(), cap, out);
    if (!was_held && transport_.pause_gain().value == 0) {
        renderer_->drop_unfed_tails();
    }
    if (from.value < 1 || to.value < 1) {
        for (Channel& speaker : out.speakers) {
            apply_ramp(speaker, from.value, to.value);
        }
    }
}

void Stage::publish(const Report::Output& output) noexcept {
    Report& report = reports_.draft();
    report.published = true;
    report.output = output;
    report.state = transport_.state();

    const bool has_world = transport_.state() != PlayState::waiting;
    const MixPlan& plan = resolver_->plan();
    report.rooms = {};
    if (has_world) {
        std::ranges::copy(plan.rooms, report.rooms.begin());
    }
    report.desk = plan.desk;
    for (std::size_t i = 0; i < report.calls.size(); ++i) {
        report.calls[i] = resolver_->living().calls_by(i);
    }
    for (std::size_t i = 0; i < report.crowd_counts.size(); ++i) {
        report.crowd_counts[i] = senses_->crowd(i).count;
    }
    report.disturbance = senses_->disturbances().strength_at(senses_->world().listener.position);
    report.zone = has_world ? senses_->zones().highest([](const Zone&) { return true; }) : world_zone;
    report.wish = has_world ? resolver_->wish(*senses_) : SoundscapeWish{};
    std::ranges::transform(senses_->signals(), report.signals.begin(),
                           [&](double value) { return has_world ? value : 0; });

    renderer_->report(report);
    if (transport_.closed()) {
        report.silence();
    }
    reports_.publish();
}

}  // namespace roomtone
