#pragma once

#include "core/model/continuity.h"
#include "core/model/mix_plan.h"
#include "core/resolve/clip_picker.h"

namespace roomtone {

/// One caller's voices: it picks and varies each call, and knows how many are sounding.
class Calls {
public:
    Calls(const PreparedScene& prepared, CallerId id, std::uint64_t seed);

    void take_over(const Calls& earlier, const Continuity& continuity) noexcept;
    /// Once a block, before any call. Its clock stops while `pause` has silenced it.
    void step(Signals signals, const SoundMix& mix, Gain pause) noexcept;
    /// Its voices are gone. Cooldowns hold.
    void forget() noexcept { ends_.clear(); }

    /// The next call, at that place. Nothing, if every clip is cooling down.
    [[nodiscard]] std::optional<Playback> next(std::optional<Vec3> position) noexcept;
    /// A clip that is always the same for one key.
    [[nodiscard]] Playback playback_of(std::size_t key, std::optional<Vec3> position) noexcept;
    /// Adds it to the plan, and counts it. False if the plan is full.
    bool start(Start start, MixPlan& plan) noexcept;

    /// At the pitch that it has now.
    [[nodiscard]] Seconds length_of(const Playback& sound) const noexcept;
    [[nodiscard]] Seconds mean_length() const noexcept { return mean_length_ / mix_.pitch; }
    [[nodiscard]] std::size_t budget() const noexcept { return static_cast<std::size_t>(caller_.max_voices); }
    [[nodiscard]] bool has_room() const noexcept { return ends_.size() < budget(); }
    [[nodiscard]] bool audible() const noexcept { return mix_.gain.value > 0 && caller_.clip_count > 0; }
    [[nodiscard]] bool shy() const noexcept { return caller_.sound.shy; }
    /// Only if all its clips do.
    [[nodiscard]] bool plays_in_pause() const noexcept { return plays_in_pause_; }
    [[nodiscard]] Seconds now() const noexcept { return now_; }
    [[nodiscard]] std::uint64_t count() const noexcept { return count_; }
    [[nodiscard]] Random& random() noexcept { return random_; }

private:
    const PreparedScene& prepared_;
    const Caller& caller_;
    CallerId id_;
    Random random_;
    ClipPicker picker_;
    Signals signals_;
    SoundMix mix_;
    std::vector<Seconds> ends_;  ///< A heap, with the soonest on top.
    Seconds mean_length_{};
    Seconds now_{};
    std::uint64_t count_ = 0;
    bool plays_in_pause_;
};

}  // namespace roomtone
