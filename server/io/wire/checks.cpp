#include "io/wire/checks.h"

#include <algorithm>

#include <fmt/core.h>

namespace roomtone::wire {
namespace {

/// False for NaN.
bool within(double value, double min, double max) {
    return value >= min && value <= max;
}

}  // namespace

void Checks::enter(std::string_view list, std::size_t index) noexcept {
    list_ = list;
    index_ = index;
}

void Checks::refuse(std::string_view field, std::string_view reason) {
    if (!fault_) {
        fault_ = list_.empty() ? fmt::format("{} {}", field, reason)
                               : fmt::format("{}[{}].{} {}", list_, index_, field, reason);
    }
}

double Checks::number(std::string_view field, double value, double min, double max) {
    if (std::isnan(value)) {
        refuse(field, "is NaN");
    } else if (std::isinf(value)) {
        refuse(field, "is infinite");
    } else if (!within(value, min, max)) {
        refuse(field, fmt::format("is {:g}, and the limits are {:g} and {:g}", value, min, max));
    }
    return value;
}

void Checks::numbers(std::string_view field, std::span<const float> values, double min) {
    const auto bad =
        std::ranges::find_if_not(values, [&](float value) { return within(value, min, limits::magnitude); });
    if (bad != values.end()) {
        number(fmt::format("{}[{}]", field, bad - values.begin()), *bad, min);
    }
}

Vec3 Checks::point(std::string_view field, Vec3 value) {
    for (const auto& [axis, coordinate] : {std::pair{'x', value.x}, {'y', value.y}, {'z', value.z}}) {
        if (!within(coordinate, -limits::magnitude, limits::magnitude)) {
            number(fmt::format("{}.{}", field, axis), coordinate);
        }
    }
    return value;
}

Vec3 Checks::direction(std::string_view field, Vec3 value) {
    if (length(point(field, value)) < 1 / limits::magnitude) {
        refuse(field, "is zero, which is no direction");
        return value;
    }
    return normalised(value);
}

std::string Checks::name(std::string_view field, const std::string& value, std::size_t max_bytes) {
    count(field, value.size(), max_bytes, "bytes in a name");
    if (value.contains('\0')) {
        refuse(field, "holds a NUL character");
    }
    return value;
}

bool Checks::count(std::string_view field, std::size_t count, std::size_t most, std::string_view things) {
    if (count > most) {
        refuse(field, fmt::format("has {} {}, and the limit is {}", count, things, most));
    }
    return count <= most;
}

}  // namespace roomtone::wire
