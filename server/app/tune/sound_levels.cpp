#include "app/tune/sound_levels.h"

#include <numbers>
#include <numeric>

#include "app/control/edition.h"

namespace roomtone {
namespace {

/// Of these channels, from short stretches all through the file's loop. Zeros if it cannot be read.
std::vector<double> read_powers(const std::filesystem::path& path, const std::vector<std::size_t>& channels) {
    constexpr std::size_t stretches = 32;
    std::vector<double> powers(channels.size());
    auto file = SoundFile::open(path);
    if (!file || std::ranges::max(channels) >= file->file_channels()) {
        return powers;
    }
    file->select(channels);
    const SoundFile::Loop loop = file->loop();
    const std::size_t frames = std::min<std::size_t>(file->rate() / 10, loop.frames());
    for (std::size_t i = 0; i < stretches; ++i) {
        const auto planes = file->read_planes(loop.start + (loop.frames() - frames) * i / stretches, frames);
        for (std::size_t channel = 0; planes && channel < channels.size(); ++channel) {
            const std::vector<float>& plane = (*planes)[channel];
            powers[channel] += std::inner_product(plane.begin(), plane.end(), plane.begin(), 0.0) /
                               static_cast<double>(frames * stretches);
        }
    }
    return powers;
}

double squared(double value) {
    return value * value;
}

}  // namespace

const SoundLevels::Powers& SoundLevels::powers_of(const std::shared_ptr<StreamRing>& ring,
                                                  const Edition& edition) {
    const Powers& powers = known_[ring];
    if (powers.empty() && !reading_.valid()) {
        const auto stream = std::ranges::find(edition.stock.streams, ring, &SoundStock::Stream::ring);
        being_read_ = ring;
        reading_ = std::async(std::launch::async, read_powers, stream->file, stream->channels);
    }
    return powers;
}

double SoundLevels::power_of(const std::shared_ptr<const Clip>& clip) {
    Powers& powers = known_[clip];
    if (powers.empty()) {
        // At steps that keep time with no tone.
        constexpr int picks = 4'096;
        double sum = 0;
        for (int i = 0; i < picks; ++i) {
            const double place =
                std::fmod(i * i * std::numbers::phi, 1) * static_cast<double>(clip->frames());
            sum += squared(clip->channels.front()[static_cast<std::size_t>(place)]);
        }
        powers = {sum / picks * squared(clip->scale)};
    }
    return powers.front();
}

std::map<std::string, double> SoundLevels::of(const Edition& edition, const Report& report) {
    if (reading_.valid() && reading_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
        known_[being_read_] = reading_.get();
    }
    std::erase_if(known_, [](const auto& entry) { return entry.first.expired(); });

    const PreparedScene& prepared = edition.stage->prepared();
    const Scene& scene = prepared.scene;
    std::map<std::string, double> levels;
    const auto add = [&](const Sound& sound, Gain gain, double power) {
        double& level = levels[sound.path];
        level = std::hypot(level, gain.value * std::sqrt(power));
    };
    const auto add_stem = [&](const Sound& sound, StemId stem) {
        const PreparedScene::Tap& tap = prepared.taps[index_of(stem)];
        if (const Gain gain = report.stems[index_of(stem)].gain; gain.value > 0) {
            const Powers& powers = powers_of(prepared.streams[index_of(tap.stream)], edition);
            for (std::size_t i = 0; !powers.empty() && i < tap.ring_channels.size(); ++i) {
                add(sound, gain, powers[tap.ring_channels[i]]);
            }
        }
    };
    for (const Bed& bed : scene.beds) {
        add_stem(bed.sound, bed.stem);
    }
    for (const Crowd& crowd : scene.crowds) {
        std::ranges::for_each(crowd.tiers, [&](const Tier& tier) { add_stem(crowd.sound, tier.stem); });
    }
    // A voice does not say which clip it plays, so some of its pool stand for all.
    constexpr std::size_t most_clips = 8;
    for (const Report::Voice& voice : std::span(report.voices).first(report.voices_placed)) {
        if (voice.emitter) {
            add(scene.emitters[*voice.emitter].sound, voice.gain,
                power_of(prepared.emitter_clips[*voice.emitter]));
        } else if (voice.caller) {
            const Caller& caller = scene.caller(*voice.caller);
            const auto pool = std::span(prepared.pool_clips)
                                  .subspan(caller.first_clip, std::min(caller.clip_count, most_clips));
            for (const auto& clip : pool) {
                add(caller.sound, voice.gain, power_of(clip) / static_cast<double>(pool.size()));
            }
        }
    }
    return levels;
}

}  // namespace roomtone
