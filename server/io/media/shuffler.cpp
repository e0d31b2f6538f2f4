#include "io/media/shuffler.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace roomtone {
namespace {

// In seconds.
constexpr double shortest_segment = 0.2;
constexpr double longest_fade = 1;

}  // namespace

Result<> Shuffler::read(LoopReader& reader, std::span<float> interleaved) {
    const std::size_t channels = reader.file().selected().size();
    while (!interleaved.empty()) {
        if (auto begun = frames_left_ == 0 ? begin_segment(reader) : Result<>{}; !begun) {
            return begun;
        }
        const std::size_t frames = std::min(interleaved.size() / channels, frames_left_);
        if (auto done = reader.read(interleaved.first(frames * channels)); !done) {
            return done;
        }
        const std::size_t fade = fading_.size() / channels;
        for (std::size_t frame = 0; frame < frames && frames_done_ + frame < fade; ++frame) {
            const double angle =
                std::numbers::pi / 2 * static_cast<double>(frames_done_ + frame) / static_cast<double>(fade);
            for (std::size_t channel = 0; channel < channels; ++channel) {
                float& sample = interleaved[frame * channels + channel];
                sample = static_cast<float>(sample * std::sin(angle) +
                                            fading_[(frames_done_ + frame) * channels + channel] *
                                                std::cos(angle));
            }
        }
        frames_done_ += frames;
        frames_left_ -= frames;
        interleaved = interleaved.subspan(frames * channels);
    }
    return {};
}

Result<> Shuffler::begin_segment(LoopReader& reader) {
    const SoundFile& file = reader.file();
    const double seconds = std::max(seconds_.draw(random_), shortest_segment);
    const auto fade =
        static_cast<std::size_t>(frames_done_ == 0 ? 0 : std::min(seconds / 4, longest_fade) * file.rate());
    fading_.resize(fade * file.selected().size());
    frames_done_ = 0;
    frames_left_ = static_cast<std::size_t>(seconds * file.rate());
    return reader.read(fading_).and_then(
        [&] { return reader.jump_to(random_.next() % file.loop().frames()); });
}

}  // namespace roomtone
