#pragma once

#include "app/daemon/load_gauge.h"

namespace roomtone {

/// Decides how many voices the machine can afford. It cuts quickly, and gives back slowly.
class Shedder {
public:
    /// A load above this, if it lasts, is an overload.
    static constexpr double most_load = 0.8;
    /// What it aims for, both when it cuts and when it gives back.
    static constexpr double goal = 0.65;
    static constexpr std::size_t fewest_voices = 16;

    /// `voices` were being mixed at that load.
    void take(Load load, std::size_t voices);

    /// 0 for none.
    [[nodiscard]] std::size_t cap() const noexcept { return cap_; }
    /// The overload lasts, and there is nothing left to shed.
    [[nodiscard]] bool is_helpless() const noexcept { return helpless_; }

private:
    static constexpr Seconds least_patience{2};

    /// Overloads in a row.
    struct Strain {
        int readings = 0;
        double affordable = 0;
    };

    /// Since the cap was last looked at. The sums are weighted by time.
    struct Calm {
        Seconds length{};
        double load = 0;
        double voices = 0;
    };

    void cut(std::size_t voices);
    void give_back();

    std::size_t cap_ = 0;
    /// Fewer would save next to nothing.
    std::size_t floor_ = fewest_voices;
    bool helpless_ = false;
    Strain strain_;
    Calm calm_;
    Seconds now_{};
    Seconds cut_at_{};
    /// When the cap last held a voice back.
    Seconds needed_at_{};
    /// A cut before this shows that it gave back too soon.
    Seconds on_trial_until_{};
    /// How long it watches before it gives back.
    Seconds patience_ = least_patience;
};

}  // namespace roomtone
