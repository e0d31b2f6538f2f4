#include "app/intake/sequence_gaps.h"

namespace roomtone {
namespace {

/// A message that is later than this many gaps stays lost.
constexpr std::size_t gaps_kept = 256;
/// A longer step is a game that numbers its messages in some other way.
constexpr std::uint64_t longest_step = 10'000;

}  // namespace

void SequenceGaps::note(std::uint64_t sequence, std::uint64_t& lost) {
    if (!highest_ || sequence > *highest_) {
        if (const std::uint64_t step = sequence - highest_.value_or(sequence);
            step > 1 && step <= longest_step) {
            gaps_.emplace(sequence - 1, *highest_ + 1);
            lost += step - 1;
        }
        highest_ = sequence;
    } else if (const auto gap = gaps_.lower_bound(sequence); gap != gaps_.end() && gap->second <= sequence) {
        --lost;
        if (gap->second < sequence) {
            gaps_.emplace(sequence - 1, gap->second);
        }
        gap->second = sequence + 1;
        if (gap->first == sequence) {
            gaps_.erase(gap);
        }
    }
    if (gaps_.size() > gaps_kept) {
        gaps_.erase(gaps_.begin());
    }
}

}  // namespace roomtone
