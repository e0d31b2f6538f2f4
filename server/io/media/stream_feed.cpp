#include "io/media/stream_feed.h"

#include <utility>

#include "core/base/text.h"
#include "core/base/units.h"

namespace roomtone {
namespace {

constexpr std::size_t chunk_frames = 4'096;

}  // namespace

StreamFeed::StreamFeed(std::string name, LoopReader reader, std::optional<Shuffler> shuffler,
                       std::shared_ptr<StreamRing> ring)
    : name_(std::move(name)),
      reader_(std::move(reader)),
      shuffler_(std::move(shuffler)),
      resampler_(ring->channels(), reader_.file().rate(), sample_rate),
      ring_(std::move(ring)),
      chunk_(chunk_frames * ring_->channels()) {}

double StreamFeed::fullness() const noexcept {
    return static_cast<double>(ring_->filled()) / static_cast<double>(ring_->capacity());
}

bool StreamFeed::has_room() const noexcept {
    return ring_->filled() + chunk_frames <= ring_->capacity();
}

Result<> StreamFeed::top_up(const Warn& warn) {
    if (const auto done = resampler_.pull(
            [&](std::span<float> out) {
                return shuffler_ ? shuffler_->read(reader_, out) : reader_.read(out);
            },
            chunk_);
        !done) {
        return failure("cannot stream {}: {}", in_quotes(name_), done.error());
    }
    ring_->write(chunk_);
    if (reader_.file().had_bad_samples() && !std::exchange(warned_, true)) {
        warn(fmt::format("{} {}", in_quotes(name_), bad_samples_warning));
    }
    return {};
}

Result<> StreamFeed::fill_to(double fullness, const Warn& warn) {
    Result<> result;
    while (result && this->fullness() < fullness) {
        result = top_up(warn);
    }
    return result;
}

}  // namespace roomtone
