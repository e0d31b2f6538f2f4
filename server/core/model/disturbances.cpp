#include "core/model/disturbances.h"

#include <array>

#include "core/base/limits.h"
#include "core/base/ramp.h"

namespace roomtone {

double Disturbances::Place::strength_at(Vec3 point) const noexcept {
    return (1 - smooth_step(length(point - center), radius, 1.25 * radius)) * (left < fade ? left / fade : 1);
}

Disturbances::Disturbances() {
    places_.reserve(limits::disturbances);
}

void Disturbances::add(const Place& place) noexcept {
    // A burst of shots from one spot is one memory, and must not push the others out.
    std::erase_if(places_, [&](const Place& old) {
        return old.left <= place.left && old.radius <= place.radius &&
               length(old.center - place.center) < place.radius / 20;
    });
    if (places_.size() < limits::disturbances) {
        places_.push_back(place);
        return;
    }
    // The one that is missed least is the one nearest to another that outlasts it.
    const auto loss_of = [&](const Place& old) {
        double nearest = length(place.center - old.center);
        for (const Place& other : places_) {
            if (&other != &old && other.left >= old.left) {
                nearest = std::min(nearest, length(other.center - old.center));
            }
        }
        return nearest;
    };
    std::array<double, limits::disturbances> losses{};
    std::ranges::transform(places_, losses.begin(), loss_of);
    places_[std::ranges::min_element(losses) - losses.begin()] = place;
}

void Disturbances::step() noexcept {
    for (Place& place : places_) {
        place.left -= block_time;
    }
    std::erase_if(places_, [](const Place& place) { return place.left <= Seconds{}; });
}

double Disturbances::strength_at(Vec3 point) const noexcept {
    double strongest = 0;
    for (const Place& place : places_) {
        strongest = std::max(strongest, place.strength_at(point));
    }
    return strongest;
}

}  // namespace roomtone
