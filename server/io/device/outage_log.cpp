#include "io/device/outage_log.h"

#include <utility>

#include "io/device/real_time.h"

namespace roomtone {

void OutageLog::silent(const std::string& reason) {
    if (std::exchange(silent_, true) || muted()) {
        return;
    }
    ++outages_;
    log_.warn(
        muted()
            ? reason +
                  "; the sound keeps coming and going, so no more is said until it has played for a minute"
            : reason + "; nothing is heard until a device answers");
}

void OutageLog::playing(const std::string& where, const std::string& shortfall, Seconds now) {
    playing_since_ = now;
    const bool was_silent = std::exchange(silent_, false);
    if (muted()) {
        return;
    }
    if (!shortfall.empty()) {
        log_.warn(fmt::format("the sound plays on {}{}", where, shortfall));
    } else if (was_silent) {
        log_.inform("the sound plays on " + where);
    }
}

void OutageLog::remark(const std::string& text) {
    if (std::exchange(remark_, text) != text && !text.empty()) {
        log_.inform(text);
    }
}

void OutageLog::still_playing(Seconds now) {
    if (now - playing_since_ > steady_time) {
        if (muted()) {
            log_.inform("the sound has played for a minute without a break");
        }
        outages_ = 0;
    }
}

void OutageLog::refused_real_time() const {
    log_.warn(fmt::format(
        "real-time priority was refused, so a busy machine may break the sound up; grant it with the line "
        "\"@audio - rtprio {0}\" in /etc/security/limits.conf and a place in that group, with "
        "LimitRTPRIO={0} "
        "under systemd, or with --ulimit rtprio={0} in a container",
        real_time_priority));
}

}  // namespace roomtone
