#include "core/render/renderer.h"

#include <algorithm>

namespace roomtone {

Renderer::Renderer(const PreparedScene& prepared, const Layout& layout, std::uint64_t seed)
    : mixer_(layout), reverb_(layout), voices_(prepared, seed), prepared_(prepared) {
    for (const auto& ring : prepared.streams) {
        streams_.emplace_back(*ring);
    }
    for (std::size_t stem = 0; stem < prepared.taps.size(); ++stem) {
        const PreparedScene::Tap& tap = prepared.taps[stem];
        streams_[index_of(tap.stream)].add_stem(static_cast<StemId>(stem), tap);
    }
}

void Renderer::leave(Arrival arrival) noexcept {
    reverb_.drop_tail();
    if (arrival == Arrival::new_game) {
        voices_.release_one_shots();
    } else {
        voices_.leave_place();
    }
}

void Renderer::clear() noexcept {
    reverb_.clear();
    voices_.clear();
    std::ranges::for_each(streams_, &StreamPlayer::clear);
}

void Renderer::render(const MixPlan& plan, Block& out) noexcept {
    mixer_.begin_block();
    for (StreamPlayer& stream : streams_) {
        stream.render(plan.stems, mixer_);
    }
    voices_.render(plan, mixer_);
    const Buses& buses = mixer_.end_block();
    voices_.remove_finished();

    out = buses.dry;
    reverb_.process(buses.send, plan.acoustics.decay, plan.acoustics.level, out);
}

void Renderer::report(const MixPlan& plan, Report& report) const noexcept {
    report.stems = 0;
    for (std::size_t stem = 0; stem < plan.stems.size(); ++stem) {
        const StreamPlayer& stream = streams_[index_of(prepared_.taps[stem].stream)];
        report.stem_gains[stem] = audible_or_zero(plan.stems[stem].sound.gain * stream.fade());
        report.stems += report.stem_gains[stem].value > 0 ? 1 : 0;
    }
    for (std::size_t emitter = 0; emitter < plan.emitters.size(); ++emitter) {
        report.emitter_gains[emitter] = voices_.emitter_gain(emitter);
    }
    report.voices = voices_.heard_count();
}

}  // namespace roomtone
