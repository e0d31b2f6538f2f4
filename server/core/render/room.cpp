#include "core/render/room.h"

#include <utility>

#include "core/dsp/summing.h"
#include "core/render/tail_stretch.h"

namespace roomtone {
namespace {

constexpr int fade_blocks = 6;
/// How long the tail's stretch serves before it is worked out again.
constexpr int stretch_blocks = 32;

std::size_t frames_in(Seconds time) {
    return static_cast<std::size_t>(std::lround(time.count() * sample_rate));
}

/// A wall that seems to move by less than 10 cm, or 2%, is where it was.
bool is_near(std::size_t delay, std::size_t wanted) {
    return std::max(delay, wanted) - std::min(delay, wanted) <= 28 + wanted / 50;
}

float part_of_fade(int blocks) {
    return static_cast<float>(blocks) / fade_blocks;
}

}  // namespace

Room::Room(const Layout& layout) : history_(frames_in(Acoustics::longest_delay)), reverb_(layout) {}

void Room::render(const Channel& send, const Acoustics& acoustics, Reverb::Settings settings,
                  const Orientation& listener, StripMixer& mixer, Block& out) noexcept {
    const bool waking = asleep();
    if (peak_of(send) > 0 && (acoustics.tail.level.value > 0 || acoustics.echo_count > 0 || !waking)) {
        blocks_awake_ = static_cast<int>(Acoustics::longest_delay / block_time) + 3;
    } else if (waking) {
        cut_off_ = peak_of(send) > 0;
        return;
    }
    blocks_awake_ = std::max(blocks_awake_ - 1, 0);
    // What is sent to a room that has just been emptied starts in mid-wave.
    Channel input = send;
    if (std::exchange(cut_off_, false)) {
        apply_ramp(input, 0, 1);
    }
    history_.write(input);
    if (waking) {
        pre_delay_ = frames_in(acoustics.tail.pre_delay);
    }

    if (waking || --blocks_to_stretch_ <= 0) {
        stretch_ = tail_stretch(acoustics);
        blocks_to_stretch_ = stretch_blocks;
    }
    for (const auto band : all_bands<Seconds>) {
        settings.decay.*band *= stretch_;
    }

    std::fill_n(wet_.speakers.begin(), mixer.speakers(), Channel{});
    reverb_.process(pre_delayed(acoustics.tail.pre_delay), settings, wet_);
    assign_taps(acoustics.reflections());
    mixer.aim_at(wet_, nullptr);
    for (Tap& tap : taps_) {
        if (tap.reflection || !tap.strip.silent()) {
            const Reflection reflection = tap.reflection ? *tap.reflection : Reflection{.gain = {0}};
            Row& row = mixer.add(tap.strip, {.gain = reflection.gain,
                                             .wall_lpf = reflection.lpf,
                                             .bearing = bearing_of(reflection.direction, listener)});
            std::copy_n(history_.read(tap.delay).data(), block_frames, row.samples.data());
        }
    }
    mixer.flush();

    const float from = dropping_blocks_ > 0 ? part_of_fade(dropping_blocks_) : 1;
    const float to = dropping_blocks_ > 0 ? part_of_fade(dropping_blocks_ - 1) : 1;
    for (std::size_t speaker = 0; speaker < mixer.speakers(); ++speaker) {
        add_ramped(wet_.speakers[speaker], from, to, out.speakers[speaker]);
    }
    if (dropping_blocks_ == 1 || asleep()) {
        cut_off_ = dropping_blocks_ == 1;
        clear();
    }
    dropping_blocks_ = std::max(dropping_blocks_ - 1, 0);
}

void Room::drop() noexcept {
    if (!asleep() && dropping_blocks_ == 0) {
        dropping_blocks_ = fade_blocks;
    }
}

void Room::clear() noexcept {
    history_.clear();
    reverb_.clear();
    taps_ = {};
    crossfade_blocks_ = 0;
    dropping_blocks_ = 0;
    blocks_awake_ = 0;
}

void Room::assign_taps(std::span<const Reflection> reflections) noexcept {
    for (Tap& tap : taps_) {
        tap.reflection = nullptr;
    }
    for (const Reflection& reflection : reflections) {
        const std::size_t delay = frames_in(reflection.delay);
        auto* tap = std::ranges::find_if(taps_, [&](const Tap& each) {
            return !each.reflection && !each.strip.silent() && is_near(each.delay, delay);
        });
        if (tap == taps_.end()) {
            tap = std::ranges::find_if(
                taps_, [](const Tap& each) { return !each.reflection && each.strip.silent(); });
            if (tap == taps_.end()) {
                continue;
            }
            tap->delay = delay;
        }
        tap->reflection = &reflection;
    }
}

Channel Room::pre_delayed(Seconds wanted) noexcept {
    const std::size_t frames = frames_in(wanted);
    if (crossfade_blocks_ == 0 &&
        std::max(frames, pre_delay_) - std::min(frames, pre_delay_) > 100 + frames / 5) {
        last_pre_delay_ = std::exchange(pre_delay_, frames);
        crossfade_blocks_ = fade_blocks;
    }
    Channel delayed;
    std::copy_n(history_.read(pre_delay_).data(), block_frames, delayed.data());
    if (crossfade_blocks_ > 0) {
        Channel old;
        std::ranges::transform(history_.read(last_pre_delay_), delayed, old.begin(), std::minus{});
        add_ramped(old, part_of_fade(crossfade_blocks_), part_of_fade(crossfade_blocks_ - 1), delayed);
        --crossfade_blocks_;
    }
    return delayed;
}

}  // namespace roomtone
