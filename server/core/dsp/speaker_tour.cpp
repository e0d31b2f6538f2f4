#include "core/dsp/speaker_tour.h"

#include <numeric>
#include <utility>

#include "core/base/ramp.h"
#include "core/dsp/feed_settings.h"

namespace roomtone {
namespace {

constexpr Seconds fade_time{0.05};

/// Noise that is spread evenly from -1 to 1 has this power.
constexpr double white_power = 1.0 / 3;

/// The share of white noise's power that gets through both.
double power_through(CrossoverFilter first, CrossoverFilter second) {
    double power = 0;
    Channel impulse{1};
    for (int block = 0; block < 64; ++block) {
        Channel response = std::exchange(impulse, {});
        first.process(response);
        second.process(response);
        power = std::inner_product(response.begin(), response.end(), response.begin(), power);
    }
    return power;
}

}  // namespace

std::vector<std::size_t> clockwise_channels(const Layout& layout) {
    // By role and not by angle, so that the order is the same in every room.
    using enum Role;
    std::vector<std::size_t> channels;
    for (const Role role :
         {front_left, centre, front_right, side_right, rear_right, rear_left, side_left, lfe}) {
        if (const auto channel = channel_of(role, layout)) {
            channels.push_back(*channel);
        }
    }
    return channels;
}

SpeakerTour::SpeakerTour(const Layout& layout, const std::vector<std::size_t>& channels, Seconds each)
    : each_(each) {
    for (const std::size_t channel : channels) {
        // Every speaker can play its band, and a room's modes hardly change the upper one's level.
        const bool is_lfe = layout.places[channel].role == Role::lfe;
        const CrossoverFilter high_pass(CrossoverFilter::Keeps::highs, {is_lfe ? 35.0F : 500.0F});
        const CrossoverFilter low_pass(CrossoverFilter::Keeps::lows, {is_lfe ? 100.0F : 2'000.0F});
        const Gain as_filtered = gain_of_weight(white_power * power_through(high_pass, low_pass));
        turns_.push_back({channel, high_pass, low_pass, to_gain(level).value / as_filtered.value});
    }
}

void SpeakerTour::render(Block& out) noexcept {
    out = {};
    time_ += block_time;
    if (cut_short_ && fade_ == 0) {
        turn_ = turns_.size();
    }
    if (time_ < pause) {
        return;
    }
    if (turn_ >= turns_.size()) {
        is_over_ = true;
        return;
    }
    begun_ = turn_ + 1;
    Turn& turn = turns_[turn_];
    Channel& noise = out.speakers[turn.channel];
    std::ranges::generate(noise, [&] { return turn.gain * static_cast<float>(random_.between(-1, 1)); });
    turn.high_pass.process(noise);
    turn.low_pass.process(noise);

    const bool goes_on = !cut_short_ && time_ < pause + each_;
    const float before = std::exchange(fade_, ramped(fade_, goes_on ? 1 : 0, 1, fade_time));
    apply_ramp(noise, static_cast<float>(smooth_step(before, 0, 1)),
               static_cast<float>(smooth_step(fade_, 0, 1)));
    if (fade_ == 0) {
        ++turn_;
        time_ = {};
    }
}

}  // namespace roomtone
