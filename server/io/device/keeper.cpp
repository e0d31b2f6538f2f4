#include "io/device/keeper.h"

#include <utility>

#include <fmt/format.h>

#include "core/base/ramp.h"
#include "io/device/device_lookout.h"

namespace roomtone {
namespace {

constexpr Seconds settling_time{3};
constexpr Seconds retry_interval{1};
/// For an output that comes with no sign, such as one on the network.
constexpr Seconds longest_retry_interval{30};
constexpr Seconds look_interval{0.2};
/// A small board with many outputs takes seconds to list them. A frozen server costs nothing to wait for.
constexpr Seconds opening_time{10};
/// A Bluetooth speaker may pause this long as it wakes, and a new start would only send it back to sleep.
constexpr Seconds stalling_time{1.5};
/// A JACK server that thaws to find a client dead is silent for many seconds more.
constexpr Seconds thawing_time{300};
constexpr Seconds fade_time{0.25};
constexpr Seconds longest_wait{0.05};
/// No crystal is this far out. It holds back outputs with no clock at all, such as ALSA's `null`.
constexpr double fastest_pace = 1.02;

float gain_of_fader(float fader) noexcept {
    return static_cast<float>(smooth_step(fader, 0, 1));
}

}  // namespace

Keeper::Keeper(DeviceSettings settings, Driver& driver, DeviceLog log)
    : settings_(std::move(settings)), driver_(driver), log_(std::move(log)) {}

void Keeper::settle() {
    if (settings_.name == null_device_name) {
        state_.name = null_device_name;
        enter(Phase::resting, Seconds::max());
    } else {
        time_out();
    }
    for (const Seconds until = driver_.now() + settling_time; phase_ == Phase::opening; attend(until)) {
        if (driver_.now() >= until) {
            fall_silent(subject() + " has not answered yet");
            break;
        }
    }
    settings_.layout = settings_.layout.value_or(quad_layout);
}

void Keeper::step(const BlockSource& source) {
    if (!std::exchange(started_, true) && phase_ != Phase::playing) {
        due_ = driver_.now();
    }
    const auto wants_block = [this] { return hungry_ || phase_ != Phase::playing; };
    if (wants_block() && driver_.now() >= due_) {
        render(source);
    }
    look_out();
    attend(wants_block() ? due_ : driver_.now() + longest_wait);
}

DeviceState Keeper::state() const {
    const std::scoped_lock lock(mutex_);
    DeviceState state = state_;
    state.underruns = underruns_;
    return state;
}

void Keeper::render(const BlockSource& source) {
    const bool heard = std::exchange(hungry_, false);
    if (heard && !std::exchange(asked_for_real_time_, true) && !driver_.ask_for_real_time()) {
        log_.refused_real_time();
    }
    // After a long hold-up it carries on from now, and does not race to catch up.
    due_ = std::max(due_ + block_time / (heard ? fastest_pace : 1), driver_.now() - patience());
    source(block_);
    if (!heard) {
        return;
    }
    if (fader_ < 1) {
        const float before = std::exchange(fader_, ramped(fader_, 1, 1, fade_time));
        for (Channel& channel : block_.speakers) {
            apply_ramp(channel, gain_of_fader(before), gain_of_fader(fader_));
        }
    }
    driver_.feed(block_);
    // From now, so that a slow block is not blamed on the card.
    deadline_ = driver_.now() + patience();
}

void Keeper::attend(Seconds until) {
    if (const auto notice = driver_.wait(std::min(until, deadline_))) {
        std::visit([this](const auto& each) { take(each); }, *notice);
    } else if (driver_.now() >= deadline_) {
        time_out();
    }
}

void Keeper::enter(Phase phase, Seconds deadline) {
    phase_ = phase;
    deadline_ = deadline;
}

void Keeper::time_out() {
    switch (phase_) {
        case Phase::resting:
            launched_at_ = driver_.now();
            outputs_.clear();
            chosen_.reset();
            enter(Phase::opening, launched_at_ + opening_time);
            if (const auto launched = driver_.launch(); !launched) {
                give_up(launched.error());
            }
            break;
        case Phase::playing:
            fall_silent(chosen_->label() + " has stopped taking sound");
            stalled_at_ = driver_.now();
            enter(Phase::stalled, stalled_at_ + stalling_time);
            break;
        case Phase::opening:
        case Phase::stalled:
            give_up(subject() + " does not answer");
            break;
    }
}

void Keeper::look_out() {
    if (phase_ != Phase::resting || settings_.name == null_device_name ||
        driver_.now() < looked_at_ + look_interval) {
        return;
    }
    looked_at_ = driver_.now();
    if (driver_.has_news()) {
        news_at_ = deadline_ = looked_at_;
    }
}

Result<std::size_t> Keeper::choose() const {
    const std::vector<std::string> frozen = driver_.frozen_servers();
    // With a server left out, the best of the rest is a poor guess.
    const auto index =
        choose_output(outputs_, settings_.name.empty() && !frozen.empty() ? "default" : settings_.name);
    // While PulseAudio is away, "default" is the card behind it. Taking that would lock the server out.
    const bool is_stand_in = index && outputs_[*index].name == "default" &&
                             !outputs_[*index].is_through_pulse &&
                             (played_through_pulse_ || std::ranges::contains(frozen, pulse_audio));
    if (index && !is_stand_in) {
        return *index;
    }
    const std::string reason = index ? "the default output, PulseAudio, is away" : index.error();
    return frozen.empty() ? failure("{}", reason)
                          : failure("{} does not answer, and {}", fmt::join(frozen, " or "), reason);
}

void Keeper::take(const notice::Found& found) {
    outputs_.push_back(found.output());
}

void Keeper::take(const notice::Listed& /*listed*/) {
    const auto index = choose();
    if (!index) {
        give_up(index.error());
        deadline_ =
            launched_at_ + std::clamp((launched_at_ - news_at_) / 2, retry_interval, longest_retry_interval);
        return;
    }
    chosen_ = outputs_[*index];
    if (!layout_is_given_) {
        chosen_->channels = sure_channels(*chosen_);
    }
    if (!settings_.layout) {
        settings_.layout = fitting_layout(quad_layout, *chosen_);
    }
    driver_.order(
        {*index, route(layout(), settings_.channel_map, *chosen_), settings_.rate, settings_.buffer_frames});
}

void Keeper::take(const notice::Opened& opened) {
    opened_ = opened;
}

void Keeper::take(const notice::Hungry& hungry) {
    if (phase_ != Phase::playing) {
        begin_playing();
    }
    hungry_ = true;
    underruns_ += hungry.underruns;
    log_.still_playing(driver_.now());
    deadline_ = driver_.now() + patience();
}

void Keeper::take(const notice::Connected& /*connected*/) {
    if (phase_ == Phase::stalled) {
        deadline_ = std::min(driver_.now() + stalling_time, stalled_at_ + thawing_time);
    }
}

void Keeper::take(const notice::Failed& failed) {
    give_up(fmt::format("{} failed: {}", subject(), failed.reason.string()));
}

void Keeper::begin_playing() {
    // While it is away, some other output is the default.
    if (settings_.name.empty()) {
        settings_.name = chosen_->lasting_name();
    }
    played_through_pulse_ = chosen_->is_through_pulse;
    log_.playing(fmt::format("{} at {} Hz", chosen_->label(), opened_.rate), shortfall(), driver_.now());
    log_.remark(opened_.remark.string());
    phase_ = Phase::playing;
    fader_ = 0;
    // It may fill its whole buffer at once.
    due_ = driver_.now() - patience();
    const std::scoped_lock lock(mutex_);
    state_ = {.playing = true, .name = chosen_->label(), .rate = opened_.rate, .losses = state_.losses};
}

void Keeper::fall_silent(const std::string& reason) {
    const bool lost = phase_ == Phase::playing;
    if (lost) {
        hungry_ = false;
        due_ = news_at_ = driver_.now();
    }
    log_.silent(reason);
    const std::scoped_lock lock(mutex_);
    state_ = {.why_not = reason, .losses = state_.losses + (lost ? 1 : 0)};
}

void Keeper::give_up(const std::string& reason) {
    fall_silent(reason);
    driver_.dismiss();
    enter(Phase::resting, launched_at_ + retry_interval);
}

std::string Keeper::subject() const {
    return chosen_ ? chosen_->label() : "the sound system";
}

std::string Keeper::shortfall() const {
    std::string text;
    if (const Layout played = fitting_layout(layout(), *chosen_); played.speakers < layout().speakers) {
        text += fmt::format("; it has too few channels for {}, which is folded down to {}", layout().name,
                            played.name);
    }
    if (!fits(settings_.channel_map, *chosen_)) {
        text += "; it lacks a channel of the channel map, which is not used";
    }
    if (settings_.rate.value_or(opened_.rate) != opened_.rate) {
        text += fmt::format("; it cannot run at {} Hz", *settings_.rate);
    }
    return text;
}

Seconds Keeper::patience() const noexcept {
    return Seconds{0.5} + 2 * opened_.latency;
}

}  // namespace roomtone
