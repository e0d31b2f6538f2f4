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
        streams_.emplace_back(*ring);
    }
    for (std::size_t stem = 0; stem < prepared.taps.size(); ++stem) {
        const PreparedScene::Tap& tap = prepared.taps[stem];
        streams_[index_of(tap.stream)].add_stem(static_cast<StemId>(stem), tap);
    }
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

void Renderer::clear() noexcept {
    rooms_.clear();
    voices_.clear();
    faders_.clear();
    std::ranges::for_each(streams_, &StreamPlayer::clear);
}

void Renderer::render(const MixPlan& plan, Block& out) noexcept {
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
    for (StreamPlayer& stream : streams_) {
        stream.render(heard_stems_, mixer_);
    }
    voices_.render(plan, faders_, rooms_, mixer_, out);
    faders_.end_block();
    mixer_.flush();
    voices_.remove_finished();

    rooms_.render(plan, mixer_, out);
}

void Renderer::report(Report& report) const noexcept {
    report.stems = 0;
    for (std::size_t stem = 0; stem < heard_stems_.size(); ++stem) {
        const StreamPlayer& stream = streams_[index_of(prepared_.taps[stem].stream)];
        report.stem_gains[stem] = audible_or_zero(heard_stems_[stem].sound.gain * stream.fade());
        report.stems += report.stem_gains[stem].value > 0 ? 1 : 0;
    }
    for (std::size_t emitter = 0; emitter < report.emitter_gains.size(); ++emitter) {
        report.emitter_gains[emitter] = voices_.emitter_gain(emitter);
    }
    report.voices = voices_.heard_count();
}

}  // namespace roomtone
