#include "io/media/stream_feed.h"

#include <numbers>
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
      decoded_(chunk_frames * ring_->channels()) {}

double StreamFeed::fullness() const noexcept {
    return static_cast<double>(ring_->filled()) / static_cast<double>(ring_->capacity());
}

bool StreamFeed::has_room() const noexcept {
    return ring_->filled() + chunk_frames <= ring_->capacity();
}

Result<> StreamFeed::decode() {
    const Resampler::Source source = [&](std::span<float> out) {
        return shuffler_ ? shuffler_->read(reader_, out) : reader_.read(out);
    };
    Result<> done = resampler_.pull(source, decoded_);
    if (done && reader_.file().is_overwritten()) {
        done = failure("it was written to while it was being read");
    }
    return done ? done : failure("cannot stream {}: {}", in_quotes(name_), done.error());
}

bool StreamFeed::hold_if_overwritten() {
    if (!reader_.file().has_changed()) {
        return false;
    }
    held_ = ring_->last_written();
    for (std::size_t i = 0; i < std::min(in_hand_.size(), held_.size()); ++i) {
        const std::size_t frame = i / ring_->channels();
        const float angle = static_cast<float>(frame) / chunk_frames * std::numbers::pi_v<float> / 2;
        held_[i] = in_hand_[i] * std::cos(angle) + held_[i] * std::sin(angle);
    }
    return !held_.empty();
}

Result<> StreamFeed::top_up(const Warn& warn) {
    if (!held_.empty()) {
        ring_->write(std::span(held_).subspan(held_at_, decoded_.size()));
        held_at_ = (held_at_ + decoded_.size()) % held_.size();
        return {};
    }
    if (auto decoded = decode(); !decoded) {
        return decoded;
    }
    ring_->write(in_hand_);
    in_hand_.resize(decoded_.size());
    in_hand_.swap(decoded_);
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
