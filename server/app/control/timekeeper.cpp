#include "app/control/timekeeper.h"

#include "app/control/controller.h"
#include "io/wire/lasting.h"

namespace roomtone {

WeekTime local_time(std::time_t time) {
    std::tm local{};
    localtime_r(&time, &local);
    // Its week begins on Sunday, and a minute may have a leap second.
    return {(local.tm_wday + 6) % 7 * seconds_in_day + local.tm_hour * 3600 + local.tm_min * 60 +
            std::min(local.tm_sec, 59)};
}

void Timekeeper::tick(Seconds now) {
    if (!clock_ || controller_.closed()) {
        return;
    }
    if (const WeekTime time{std::floor(clock_(now).seconds)}; std::exchange(told_, time) != time) {
        controller_.receive(wire::encode_clock(time), {.kind = Sender::Kind::file}, now);
    }
}

}  // namespace roomtone
