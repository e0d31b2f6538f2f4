#include "core/resolve/clip_picker.h"

#include <algorithm>

namespace roomtone {
namespace {

/// In a larger pool this many are drawn by lot to choose among, so that a pick takes no longer.
constexpr std::size_t most_considered = 16;

}  // namespace

ClipPicker::ClipPicker(std::span<const PoolClip> clips) : clips_(clips) {
    double total = 0;
    double heaviest = 0;
    for (const PoolClip& clip : clips) {
        total += clip.weight;
        heaviest = std::max(heaviest, clip.weight);
    }
    for (const PoolClip& clip : clips) {
        records_.push_back({.share = clip.weight / total});
    }
    // Half the pool, or less where that would keep the heaviest clip from its share.
    if (!clips.empty()) {
        constexpr std::size_t widest = 64;
        const auto heaviest_period = static_cast<std::size_t>(total / heaviest + 1e-9);
        spacing_ = std::min({clips.size() / 2, heaviest_period - 1, widest});
    }
}

std::optional<std::size_t> ClipPicker::pick(Seconds now, Random& random) noexcept {
    std::optional<std::size_t> chosen;
    std::optional<std::size_t> least_recent;
    double total = 0;
    for (std::size_t tried = 0; tried < std::min(records_.size(), most_considered); ++tried) {
        const std::size_t i = records_.size() > most_considered ? random.next() % records_.size() : tried;
        const Record& record = records_[i];
        if (now < record.ready_at) {
            continue;
        }
        if (record.last_pick && picks_ - *record.last_pick <= spacing_) {
            least_recent =
                !least_recent || record.last_pick < records_[*least_recent].last_pick ? i : *least_recent;
            continue;
        }
        const double odds = record.share * std::exp(credit_of(record));
        total += odds;
        chosen = random.chance(odds / total) ? i : chosen;
    }
    // Cooldowns on the others must not silence the clips that have none.
    chosen = chosen ? chosen : least_recent;
    if (chosen) {
        Record& record = records_[*chosen];
        record.credit = credit_of(record) - 1;
        record.last_pick = picks_++;
        record.ready_at = now + Seconds{clips_[*chosen].cooldown};
    }
    return chosen;
}

double ClipPicker::credit_of(const Record& record) const noexcept {
    return std::clamp(
        record.credit + record.share * static_cast<double>(picks_ - record.last_pick.value_or(0)), -8.0, 8.0);
}

}  // namespace roomtone
