#include "app/daemon/shedder.h"

namespace roomtone {
namespace {

/// One slow block falls in only one reading.
constexpr int lasting_readings = 3;
/// An eighth of the voices that could be afforded take at most 8% of a block.
constexpr std::size_t deepest_cut = 8;
constexpr double least_raise = 1.1;
constexpr double most_raise = 2;
constexpr Seconds unneeded_for{10};
constexpr Seconds trial{30};
constexpr Seconds most_patience{128};
constexpr Seconds forgiven_after{600};

/// As if voices were all the work. Since they are not, it errs towards the number that there are.
double affordable(double voices, double load) {
    return voices * Shedder::goal / std::max(load, 1e-6);
}

}  // namespace

void Shedder::take(Load load, std::size_t voices) {
    now_ += load.length;
    if (voices >= cap_) {
        needed_at_ = now_;
    }
    if (load.share > most_load) {
        strain_ = {strain_.readings + 1,
                   std::max(strain_.affordable, affordable(static_cast<double>(voices), load.share))};
    } else {
        strain_ = {};
        helpless_ = false;
    }
    if (strain_.readings == lasting_readings) {
        cut(voices);
        strain_ = {};
        calm_ = {};
    } else if (cap_ != 0) {
        calm_.length += load.length;
        calm_.load += load.share * load.length.count();
        calm_.voices += static_cast<double>(voices) * load.length.count();
        if (calm_.length >= patience_) {
            give_back();
            calm_ = {};
        }
    }
}

void Shedder::cut(std::size_t voices) {
    // Where most of the work is not voices, one cut after another would take them all, for no gain.
    const auto wanted = static_cast<std::size_t>(strain_.affordable);
    floor_ = std::max(cap_ == 0 ? fewest_voices : floor_, wanted / deepest_cut);
    helpless_ = voices <= floor_;
    const std::size_t cap = std::max(wanted, floor_);
    if (cap >= voices) {
        return;
    }
    if (now_ < on_trial_until_) {
        patience_ = std::min(patience_ * 2, most_patience);
    } else if (now_ - cut_at_ > forgiven_after) {
        patience_ = least_patience;
    }
    cap_ = cap;
    on_trial_until_ = cut_at_ = needed_at_ = now_;
}

void Shedder::give_back() {
    const auto cap = static_cast<double>(cap_);
    const double raised = std::min(affordable(calm_.voices, calm_.load), cap * most_raise);
    if (now_ - needed_at_ >= std::max(unneeded_for, patience_)) {
        cap_ = 0;
    } else if (raised >= cap * least_raise && now_ - needed_at_ < patience_) {
        cap_ = static_cast<std::size_t>(raised);
    } else {
        return;
    }
    on_trial_until_ = now_ + trial;
}

}  // namespace roomtone
