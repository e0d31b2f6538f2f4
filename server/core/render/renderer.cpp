#include "core/render/renderer.h"

#include <algorithm>

namespace roomtone {

Renderer::Renderer(const PreparedScene& prepared, const Layout& layout, std::uint64_t seed)
    : mixer_(layout),
      rooms_(prepared.scene, layout),
      faders_(prepared.scene.desk),
      voices_(prepared, seed),
      stem_walls_(prepared.scene.stems.size()),
      heard_stems_(prepared.scene.stems.size()),
      prepared_(prepared) {
    for (const auto& ring : prepared.streams) {
        streams_.emplace_back(ring);
    }
    dismissed_.reserve(4 * prepared.peaks.streams);
    for (std::size_t stem = 0; stem < prepared.taps.size(); ++stem) {
        const PreparedScene::Tap& tap = prepared.taps[stem];
        streams_[index_of(tap.stream)].add_stem(static_cast<StemId>(stem), tap);
    }
}

void Renderer::take_over(Renderer& earlier, const Continuity& continuity) noexcept {
    rooms_.take_over(earlier.rooms_, continuity);
    faders_.take_over(earlier.faders_, continuity);
    voices_.take_over(earlier.voices_, continuity);
    continuity.stems.copy(earlier.stem_walls_, stem_walls_);
    continuity.stems.copy(earlier.heard_stems_, heard_stems_);
    for (ZoneFade& walls : stem_walls_) {
        walls.carry_over(continuity);
    }

    const auto dismiss = [&](StreamPlayer& stream) {
        if (!stream.silent() && dismissed_.size() < dismissed_.capacity()) {
            dismissed_.emplace_back(std::move(stream)).dismiss();
        }
    };
    for (std::uint32_t i = 0; i < earlier.streams_.size(); ++i) {
        if (const auto successor = continuity.streams.of(StreamId{i})) {
            streams_[index_of(*successor)].take_over(earlier.streams_[i], continuity);
        } else {
            dismiss(earlier.streams_[i]);
        }
    }
    std::ranges::for_each(earlier.dismissed_, dismiss);
}

void Renderer::leave(Arrival arrival) noexcept {
    rooms_.drop_tails();
    if (arrival == Arrival::new_game) {
        voices_.release_one_shots();
        faders_.clear();
    } else {
        voices_.leave_place();
    }
}

void Renderer::drop_unfed_tails() noexcept {
    if (!faders_.has_send()) {
        rooms_.drop_tails();
    }
}

void Renderer::clear() noexcept {
    rooms_.clear();
    voices_.clear();
    faders_.clear();
    std::ranges::for_each(streams_, &StreamPlayer::clear);
    std::ranges::for_each(dismissed_, &StreamPlayer::clear);
}

void Renderer::render(const MixPlan& plan, VoiceCap cap, Block& out) noexcept {
    faders_.begin_block(plan.desk);
    for (std::size_t i = 0; i < plan.stems.size(); ++i) {
        const Stem& stem = prepared_.scene.stems[i];
        heard_stems_[i] = {faders_.pass(plan.stems[i].sound, plan.stems[i].sound.gain,
                                        stem_walls_[i].step(stem.zoning, {}, plan), *stem.route),
                           plan.stems[i].placement};
    }

    out = {};
    rooms_.begin_block(plan);
    mixer_.aim_at(out, &rooms_.send(RoomPool::listener));
    for (auto* const streams : {&streams_, &dismissed_}) {
        for (StreamPlayer& stream : *streams) {
            stream.render(heard_stems_, mixer_);
        }
    }
    voices_.cap(cap);
    voices_.render(plan, faders_, rooms_, mixer_, out);
    faders_.end_block();
    mixer_.flush();
    voices_.remove_finished();

    rooms_.render(plan, mixer_, out);
}

void Renderer::report(Report& report) const noexcept {
    for (std::size_t stem = 0; stem < heard_stems_.size(); ++stem) {
        const Gain fade = streams_[index_of(prepared_.taps[stem].stream)].fade();
        report.stems[stem] = {audible_or_zero(heard_stems_[stem].sound.gain * fade),
                              stem_walls_[stem].volume(), fade};
    }
    std::ranges::copy(faders_.loudest(), report.loudest.begin());
    voices_.report(report);
}

}  // namespace roomtone
