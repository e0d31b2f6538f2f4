#include "core/resolve/crowd_mix.h"

#include <algorithm>

namespace roomtone {
namespace {

/// How far the count has come through the tier's fade.
double arrived(const Tier& tier, double count, Signals signals) {
    const double start = tier.fade_in[0].at(signals);
    const double end = tier.fade_in[1].at(signals);
    if (count <= 0 || count < start) {
        return 0;
    }
    return count >= end ? 1 : (count - start) / (end - start);
}

/// A small group is one mono recording, at its members' mean position.
StemPlacement at_mean_position(const HeardCrowd& heard) {
    return {.centre = {static_cast<float>(heard.right), static_cast<float>(heard.front)}};
}

/// A large group keeps its recording's own image, with each speaker as loud as its quadrant is full.
StemPlacement by_quadrant(const HeardCrowd& heard, double leak) {
    StemPlacement placement;
    for (std::size_t i = 0; i < heard.quadrants.size(); ++i) {
        placement.emphasis[i] = static_cast<float>(std::lerp(4 * heard.quadrants[i], 1.0, leak));
    }
    return placement;
}

}  // namespace

Hertz distance_lowpass(double distant_hz, double remoteness) noexcept {
    return {static_cast<float>(open_lowpass.value * std::pow(distant_hz / open_lowpass.value, remoteness))};
}

void mix_crowd(const Crowd& crowd, const HeardCrowd& heard, SoundMix whole, Signals signals,
               std::span<const PreparedScene::Tap> taps, std::span<StemMix> stems) noexcept {
    whole.lowpass = std::min(whole.lowpass, distance_lowpass(crowd.distant_hz.at(signals), heard.remoteness));

    // From the largest down, each tier takes its share of the power that the larger ones left.
    double unclaimed = 1;
    for (std::size_t i = crowd.tiers.size(); i-- > 0;) {
        const Tier& tier = crowd.tiers[i];
        const double weight = unclaimed * arrived(tier, heard.count, signals);
        unclaimed -= weight;

        const bool mono = taps[index_of(tier.stem)].ring_channels.size() == 1;
        StemMix& stem = stems[index_of(tier.stem)];
        stem = {whole, mono ? at_mean_position(heard) : by_quadrant(heard, crowd.leak.at(signals))};
        stem.sound.gain = whole.gain * gain_of_weight(weight) * to_gain(Decibels{tier.gain_db.at(signals)});
    }
}

}  // namespace roomtone
