#include "core/dsp/strip_mixer.h"

namespace roomtone {

Row& StripMixer::add(Strip& strip, const StripTarget& target) noexcept {
    if (tile_.count == StripTile::size) {
        flush();
    }
    const std::size_t lane = tile_.count++;
    const bool starting = strip.silent();
    // This puts the corner at 20 Hz.
    const float wall_lpf = std::max(target.wall_lpf, 0.004F);
    if (starting) {
        strip = Strip{};
        strip.cutoff_ = target.lowpass.value;
        strip.wall_lpf_ = wall_lpf;
    }
    strips_[lane] = &strip;

    tile_.sudden[lane] = starting && target.sudden ? 1 : 0;
    tile_.target_gain[lane] = target.gain.value;
    tile_.target_send[lane] = target.send.value;
    tile_.target_cutoff[lane] = target.lowpass.value;
    tile_.target_wall_lpf[lane] = wall_lpf;
    tile_.places.right[lane] = target.bearing.right;
    tile_.places.front[lane] = target.bearing.front;
    tile_.places.side[lane] = target.spread == Spread::side ? 1 : 0;
    tile_.places.lfe[lane] = target.spread == Spread::lfe ? 1 : 0;
    for (std::size_t corner = 0; corner < target.emphasis.size(); ++corner) {
        tile_.places.emphasis[corner][lane] = target.emphasis[corner];
    }
    for (std::size_t bus = 0; bus < bus_count; ++bus) {
        tile_.gains[bus][lane] = strip.gains_[bus];
    }
    tile_.cutoff[lane] = strip.cutoff_;
    tile_.low[lane] = strip.low_;
    tile_.band[lane] = strip.band_;
    tile_.wall_lpf[lane] = strip.wall_lpf_;
    tile_.wall[lane] = strip.wall_;
    return tile_.rows[lane];
}

void StripMixer::aim_at(Block& dry, Send* send) noexcept {
    if (&dry != dry_ || send != send_) {
        flush();
    }
    dry_ = &dry;
    send_ = send;
}

void StripMixer::flush() noexcept {
    if (tile_.count == 0) {
        return;
    }
    // Spare lanes ride along in the vectors, and must not make their neighbours' filters run.
    for (std::size_t lane = tile_.count; lane < StripTile::size; ++lane) {
        tile_.cutoff[lane] = tile_.target_cutoff[lane] = open_lowpass.value;
        tile_.wall_lpf[lane] = tile_.target_wall_lpf[lane] = 1;
    }
    mix_tile(tile_, panner_, *dry_, send_);
    for (std::size_t lane = 0; lane < tile_.count; ++lane) {
        Strip& strip = *strips_[lane];
        for (std::size_t bus = 0; bus < bus_count; ++bus) {
            strip.gains_[bus] = tile_.gains[bus][lane];
        }
        strip.cutoff_ = tile_.cutoff[lane];
        strip.low_ = tile_.low[lane];
        strip.band_ = tile_.band[lane];
        strip.wall_lpf_ = tile_.wall_lpf[lane];
        strip.wall_ = tile_.wall[lane];
    }
    tile_.count = 0;
}

}  // namespace roomtone
