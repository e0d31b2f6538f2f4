#include "sim/inhabitants.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "sim/tour.h"

namespace roomtone::sim {
namespace {

constexpr int witnesses = 9;
constexpr int passers_by = 60;
constexpr int cars = 12;
constexpr int horde = 48;

/// Where the panic starts: on the east pavement, just ahead of the listener.
constexpr Vec3 incident{8, 42, 1.6};

/// Two numbers from 0 to 1 for each member, which spread any run of members evenly over a square.
double across(int member) {
    return std::fmod(member * std::numbers::sqrt2, 1);
}

double along(int member) {
    return std::fmod(member * std::numbers::phi, 1);
}

/// Nobody stands quite still.
Vec3 milling(int member, double time) {
    return {0.7 * std::sin(0.9 * time + member), 2 * std::sin(0.5 * time + 2.4 * member), 0};
}

/// The panic travels along the street at 10 m/s.
std::string_view state_at(Vec3 home, double time) {
    return time < cue::panic_spreads + std::abs(home.y - incident.y) / 10 ? "idle" : "panic";
}

Inhabitant witness(int member, double time) {
    const Vec3 home = incident + Vec3{2 * across(member) - 1, 6 * along(member) - 3, 0};
    const bool has_seen = time >= cue::first_panic + 0.2 * member;
    return {"pedestrian", has_seen ? "panic" : "idle", home + milling(member, time)};
}

Inhabitant passer_by(int member, double time) {
    const double side = member % 2 == 0 ? 1 : -1;
    const Vec3 home{side * (7 + 2 * across(member)), 12 + 98 * along(member), 1.6};
    return {"pedestrian", state_at(home, time), home + milling(member, time)};
}

/// Two jammed lanes, creeping in opposite directions.
Inhabitant car(int member, double time) {
    const double side = member % 2 == 0 ? 1 : -1;
    const Vec3 home{3.5 * side, 9.0 * member - 5, 0.7};
    return {"car", state_at(home, time), home + Vec3{0, 0.15 * side * time, 0}};
}

/// The horde starts out of earshot, runs up the street, and stops short of the park.
Inhabitant infected(int member, double time) {
    const double run = std::min(9 * (time - cue::horde), 88.0);
    // It is thin at the front, so that a few are heard before the many.
    const Vec3 start{14 * across(member) - 7, 4 - 30 * std::sqrt(along(member)), 1.5};
    return {"infected", "hunt", start + Vec3{0, run, 0} + milling(member, time)};
}

struct HornCue {
    double time = 0;
    int car = 0;
};

constexpr std::array horn_cues{
    HornCue{cue::panic_spreads + 1.5, 6}, HornCue{cue::panic_spreads + 3.2, 5},
    HornCue{cue::panic_spreads + 3.9, 8}, HornCue{cue::panic_spreads + 7, 9},
    HornCue{cue::horde + 3, 4},           HornCue{cue::climb + 1, 7},
    HornCue{cue::climb + 6, 8},
};

}  // namespace

std::vector<Inhabitant> inhabitants_at(double time) {
    std::vector<Inhabitant> everyone;
    const auto add = [&](int count, Inhabitant (*place)(int, double)) {
        for (int member = 0; member < count; ++member) {
            everyone.push_back(place(member, time));
        }
    };
    add(witnesses, witness);
    add(passers_by, passer_by);
    add(cars, car);
    if (time >= cue::horde) {
        add(horde, infected);
    }
    return everyone;
}

std::vector<Honk> honks_between(double from, double to) {
    std::vector<Honk> honks;
    for (const HornCue& horn : horn_cues) {
        if (from < horn.time && horn.time <= to) {
            honks.push_back({car(horn.car, horn.time).position, 0.85 + 0.3 * along(horn.car)});
        }
    }
    return honks;
}

}  // namespace roomtone::sim
