#include "core/engine/engine.h"

#include <algorithm>

#include "core/base/ramp.h"
#include "core/dsp/denormals.h"
#include "core/dsp/ears.h"
#include "core/dsp/summing.h"
#include "core/render/stream_player.h"

namespace roomtone {
namespace {

constexpr Seconds shortest_crossfade{0.03};

}  // namespace

Engine::Engine(const Layout& layout)
    : ears_(layout.head ? std::make_unique<Ears>(*layout.head) : nullptr), limiter_(layout.speakers) {
    slots_.reserve(limits::scenes);
}

Engine::~Engine() = default;

void Engine::apply(SceneInput& input) noexcept {
    const FlushDenormals flush;
    const std::size_t scene = index_of(input.scene);
    if (auto* const change = std::get_if<StageChange>(&input.input)) {
        if (scene == slots_.size()) {
            slots_.push_back({.share = slots_.empty() ? 1.0 : 0.0});
        } else {
            change->stage->take_over(*slots_[scene].stage, *change->continuity);
        }
        slots_[scene].stage.swap(change->stage);
    } else if (const auto* const cut = std::get_if<SceneCut>(&input.input)) {
        cut_to(input.scene, cut->fade);
    } else if (const auto* const cap = std::get_if<VoiceCap>(&input.input)) {
        voice_cap_ = *cap;
    } else if (std::holds_alternative<FadeOut>(input.input)) {
        for (const Slot& slot : slots_) {
            slot.stage->apply(input.input);
        }
    } else if (scene < slots_.size()) {
        const auto* const stall = std::get_if<StreamStall>(&input.input);
        stream_stalls_ += stall && stall->stalled ? 1 : 0;
        slots_[scene].stage->apply(input.input);
    }
}

void Engine::cut_to(SceneId scene, Seconds fade) noexcept {
    playing_ = scene;
    const bool silent = std::ranges::all_of(
        slots_, [](const Slot& slot) { return slot.stage->state() == PlayState::waiting; });
    for (Slot& slot : slots_) {
        slot.share = silent ? static_cast<double>(&slot == &slots_[index_of(scene)]) : slot.share;
        slot.first_share = slot.share;
    }
    crossfade_ = 0;
    crossfade_per_block_ = block_time / std::max(fade, shortest_crossfade);
}

void Engine::render(Block& out) noexcept {
    const FlushDenormals flush;
    crossfade_ = std::min(crossfade_ + crossfade_per_block_, 1.0);
    out = {};
    for (Slot& slot : slots_) {
        const double goal = &slot == &slots_[index_of(playing_)] ? 1 : 0;
        const double before =
            std::exchange(slot.share, std::lerp(slot.first_share, goal, smooth_step(crossfade_, 0, 1)));
        if (before == 1 && slot.share == 1) {
            slot.stage->render(out, voice_cap_);
        } else if (before + slot.share > 0) {
            slot.stage->render(scratch_, voice_cap_);
            for (std::size_t i = 0; i < max_speakers; ++i) {
                add_ramped(scratch_.speakers[i], gain_of_weight(before).value,
                           gain_of_weight(slot.share).value, out.speakers[i]);
            }
        }
        if (slot.share + goal == 0) {
            slot.stage->stop();
        }
    }
    if (ears_) {
        ears_->hear(out);
    }
    limiter_.process(out);
    ++blocks_;
}

void Engine::publish() noexcept {
    if (index_of(playing_) < slots_.size()) {
        slots_[index_of(playing_)].stage->publish(
            {block_time * static_cast<double>(blocks_), limiter_.gain(), stream_stalls_});
    }
}

std::optional<SceneInput> Engine::next_stall() const noexcept {
    for (std::uint32_t scene = 0; scene < slots_.size(); ++scene) {
        const std::span<const StreamPlayer> streams = slots_[scene].stage->streams();
        for (std::uint32_t stream = 0; stream < streams.size(); ++stream) {
            if (streams[stream].should_stall() != streams[stream].stalled()) {
                return SceneInput{SceneId{scene}, StreamStall{StreamId{stream}, !streams[stream].stalled()}};
            }
        }
    }
    return std::nullopt;
}

}  // namespace roomtone
