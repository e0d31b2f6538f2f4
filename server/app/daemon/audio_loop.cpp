#include "app/daemon/audio_loop.h"

namespace roomtone {
namespace {

/// A report grows with the scene, and nobody reads 187 of them a second.
constexpr unsigned blocks_per_report = 4;

}  // namespace

AudioLoop::AudioLoop(const PreparedScene& prepared, const Layout& layout, std::uint64_t seed)
    : engine_(prepared, layout, seed), streams_(prepared), reports_(Report(prepared.scene)) {}

void AudioLoop::render(Block& out) noexcept {
    const bool had_input = inputs_.apply_to(engine_);
    streams_.look(engine_);
    engine_.render(out);
    if (had_input || ++blocks_since_report_ == blocks_per_report) {
        blocks_since_report_ = 0;
        engine_.report(reports_.draft());
        reports_.publish();
    }
}

}  // namespace roomtone
