#pragma once

#include <atomic>
#include <mutex>

#include "io/device/driver.h"
#include "io/device/outage_log.h"

namespace roomtone {

/// Keeps a card playing: finds it, feeds it, notices when it hangs or goes, and finds it again. While
/// there is none it draws blocks by the clock, and drops them. It has no thread or clock of its own.
///
/// While a card plays steadily, nothing here allocates, locks or logs.
class Keeper {
public:
    /// The settings' layout and channel map must agree, as `settled_layout` makes them.
    Keeper(DeviceSettings settings, Driver& driver, DeviceLog log);

    /// Makes a first attempt, for a few seconds at most, and fixes the layout. Call it once, first.
    void settle();
    /// Does whatever is due, and returns within a third of a second.
    void step(const BlockSource& source);

    // Any thread.
    [[nodiscard]] const Layout& layout() const noexcept { return *settings_.layout; }
    [[nodiscard]] DeviceState state() const;

private:
    enum class Phase : std::uint8_t {
        resting,  ///< Between two attempts.
        opening,
        playing,
        stalled,  ///< The card has stopped asking for sound, but may yet go on.
    };

    void render(const BlockSource& source);
    /// Waits for a notice or the phase's deadline, but not past `until`.
    void attend(Seconds until);
    void enter(Phase phase, Seconds deadline);
    void time_out();
    void look_out();
    [[nodiscard]] Result<std::size_t> choose() const;

    void take(const notice::Found& found);
    void take(const notice::Listed& listed);
    void take(const notice::Opened& opened);
    void take(const notice::Hungry& hungry);
    void take(const notice::Connected& connected);
    void take(const notice::Failed& failed);

    void begin_playing();
    void fall_silent(const std::string& reason);
    void give_up(const std::string& reason);
    /// For messages: the card, if one has been chosen.
    [[nodiscard]] std::string subject() const;
    [[nodiscard]] std::string shortfall() const;
    /// How long a card that works may go without asking for sound.
    [[nodiscard]] Seconds patience() const noexcept;

    Block block_;
    DeviceSettings settings_;
    bool layout_is_given_ = settings_.layout.has_value();
    Driver& driver_;
    OutageLog log_;

    Phase phase_ = Phase::resting;
    Seconds deadline_{};
    Seconds launched_at_{};
    Seconds stalled_at_{};
    Seconds looked_at_{};
    /// When the sound went, or there was last a sign of a new output.
    Seconds news_at_ = driver_.now();
    bool played_through_pulse_ = false;
    std::vector<Output> outputs_;
    std::optional<Output> chosen_;
    notice::Opened opened_;
    bool asked_for_real_time_ = false;

    bool started_ = false;
    bool hungry_ = false;
    /// No block is drawn before this.
    Seconds due_{};
    float fader_ = 0;

    std::atomic<std::uint64_t> underruns_ = 0;
    mutable std::mutex mutex_;
    DeviceState state_;  ///< Guarded by `mutex_`.
};

}  // namespace roomtone
