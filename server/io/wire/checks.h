#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/base/limits.h"
#include "core/base/vec3.h"

namespace roomtone::wire {

/// Checks a message's values one by one, and keeps the first fault, named by its field.
/// Each check hands its value back, so that checking and converting read as one step.
class Checks {
public:
    [[nodiscard]] const std::optional<std::string>& fault() const noexcept { return fault_; }

    /// Names the fields that follow as `list[index].field`.
    void enter(std::string_view list, std::size_t index) noexcept;
    void leave() noexcept { list_ = {}; }

    void refuse(std::string_view field, std::string_view reason);

    double number(std::string_view field, double value, double min = -limits::magnitude,
                  double max = limits::magnitude);
    void numbers(std::string_view field, std::span<const float> values, double min = -limits::magnitude);
    Vec3 point(std::string_view field, Vec3 value);
    /// Gives it unit length.
    Vec3 direction(std::string_view field, Vec3 value);
    std::string name(std::string_view field, const std::string& value,
                     std::size_t max_bytes = limits::name_bytes);
    /// Whether `count` of `things` is within `most`.
    bool count(std::string_view field, std::size_t count, std::size_t most, std::string_view things);

private:
    std::optional<std::string> fault_;
    std::string_view list_;
    std::size_t index_ = 0;
};

}  // namespace roomtone::wire
