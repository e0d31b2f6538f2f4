#include "core/engine/engine.h"

#include <algorithm>

#include "core/dsp/denormals.h"

namespace roomtone {

Engine::Engine(const PreparedScene& prepared, const Layout& layout, std::uint64_t seed)
    : renderer_(prepared, layout, seed),
      scene_(prepared.scene),
      senses_(prepared.scene, seed),
      resolver_(prepared, seed),
      limiter_(layout.speakers) {}

void Engine::apply(Input& input) noexcept {
    const FlushDenormals flush;
    if (const auto* const frame = std::get_if<WorldFrame>(&input)) {
        enter(*frame);
    } else if (const auto* const shot = std::get_if<Playback>(&input)) {
        if (transport_.state() == PlayState::playing) {
            renderer_.start(*shot);
        }
    } else if (const auto* const event = std::get_if<EventShot>(&input)) {
        fire(*event);
    } else if (auto* const changes = std::get_if<ZoneChanges>(&input)) {
        senses_.change(*changes);
    } else if (auto* const cue = std::get_if<SoundscapeCue>(&input)) {
        resolver_.begin(*cue);
    } else if (const auto* const fade = std::get_if<FadeOut>(&input)) {
        transport_.fade_out(fade->time);
    } else if (const auto* const stall = std::get_if<StreamStall>(&input)) {
        renderer_.set_stalled(*stall);
        stream_stalls_ += stall->stalled ? 1 : 0;
    }
}

SoundscapeWish Engine::wish() noexcept {
    if (transport_.state() == PlayState::waiting) {
        return {};
    }
    senses_.find_zones();
    return resolver_.wish(senses_);
}

void Engine::fire(const EventShot& shot) noexcept {
    if (transport_.state() != PlayState::playing) {
        return;
    }
    resolver_.living().fire(shot);
    if (const Event& event = scene_.events[shot.event]; event.disturb_radius > 0) {
        senses_.disturbances().add({shot.position.value_or(senses_.world().character), event.disturb_radius,
                                    Seconds{event.disturb_time + event.disturb_fade},
                                    Seconds{event.disturb_fade}});
    }
}

void Engine::enter(const WorldFrame& frame) noexcept {
    const Arrival arrival = transport_.state() == PlayState::waiting ? Arrival::new_game : frame.arrival;
    if (frame.paused) {
        transport_.pause();
    } else {
        transport_.play();
    }
    if (arrival == Arrival::new_game) {
        senses_.disturbances().clear();
    }
    if (arrival != Arrival::travelled) {
        senses_.forget();
        resolver_.forget(arrival);
        renderer_.leave(arrival);
        if (transport_.closed()) {
            renderer_.clear();
            transport_.skip_fade_in();
        }
    }
    senses_.observe(frame);
}

void Engine::render(Block& out) noexcept {
    const FlushDenormals flush;
    const Gain from = transport_.gain();
    transport_.step();
    const Gain to = transport_.gain();
    if (transport_.state() != PlayState::waiting) {
        senses_.step(transport_.state() == PlayState::playing);
    }
    if (from.value == 0 && to.value == 0) {
        out = {};
    } else {
        resolver_.resolve(senses_, renderer_.loudest(), transport_.state() == PlayState::playing);
        renderer_.render(resolver_.plan(), out);
        for (Channel& speaker : out.speakers) {
            apply_ramp(speaker, from.value, to.value);
        }
    }
    limiter_.process(out);
    ++blocks_;
}

void Engine::report(Report& report) const noexcept {
    report.time = block_time * static_cast<double>(blocks_);
    report.state = transport_.state();
    report.limiter = limiter_.gain();
    report.stream_stalls = stream_stalls_;

    const bool has_world = transport_.state() != PlayState::waiting;
    const MixPlan& plan = resolver_.plan();
    report.rooms = {};
    if (has_world) {
        std::ranges::copy(plan.rooms, report.rooms.begin());
    }
    report.desk = plan.desk;
    for (std::size_t i = 0; i < report.calls.size(); ++i) {
        report.calls[i] = resolver_.living().calls_by(i);
    }
    report.zone = has_world ? senses_.zones().highest([](const Zone&) { return true; }) : world_zone;
    report.wish = has_world ? resolver_.wish(senses_) : SoundscapeWish{};
    std::ranges::transform(senses_.signals(), report.signals.begin(),
                           [&](double value) { return has_world ? value : 0; });

    if (transport_.closed()) {
        std::ranges::fill(report.stem_gains, Gain{0});
        std::ranges::fill(report.emitter_gains, Gain{0});
        report.voices = 0;
        report.stems = 0;
    } else {
        renderer_.report(report);
    }
}

}  // namespace roomtone
