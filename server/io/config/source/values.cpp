#include "io/config/source/values.h"

#include <algorithm>
#include <charconv>
#include <map>

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/model/route.h"

namespace roomtone::source {
namespace {

constexpr std::string_view spaces = " \t\r\n";

/// Takes a number off the front of `text`, with the spaces around it.
std::optional<double> take_number(std::string_view& text) {
    const auto drop = [&](std::string_view letters) {
        text.remove_prefix(std::min(text.find_first_not_of(letters), text.size()));
    };
    drop(" \t\r\n+");
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || !std::isfinite(number)) {
        return std::nullopt;
    }
    text.remove_prefix(end - text.data());
    drop(spaces);
    return number;
}

}  // namespace

double number_in(const Token& value, double min, double max, Diagnostics& diagnostics) {
    std::string_view rest = value.text;
    const std::optional<double> written = take_number(rest);
    const double number = std::clamp(written.value_or(0), min, max);
    if (!written || !rest.empty()) {
        diagnostics.warning(
            value.place, fmt::format("{} is not a number, and is read as {}", in_quotes(value.text), number),
            "write a number, such as 0.5");
    } else if (number != *written) {
        diagnostics.warning(value.place,
                            fmt::format("{} is out of range, and is read as {}", *written, number),
                            fmt::format("use a number from {:g} to {:g}", min, max));
    }
    return number;
}

Range range_in(const Token& value, double max, Diagnostics& diagnostics) {
    static const std::map<std::string, double> names{
        {"vol_norm", 1}, {"pitch_low", 95}, {"pitch_norm", 100}, {"pitch_high", 120}};
    if (const auto named = names.find(folded(value.text)); named != names.end()) {
        return {named->second, named->second};
    }
    const std::size_t comma = value.text.find(',');
    const std::string_view rest = comma == std::string_view::npos ? "" : value.text.substr(comma + 1);
    const auto part = [&](std::string_view text) {
        return number_in({.text = text.substr(0, text.find(',')), .place = value.place}, 0, max, diagnostics);
    };
    const double first = part(value.text);
    const double second = rest.find_first_not_of(spaces) == std::string_view::npos ? first : part(rest);
    if (rest.contains(',')) {
        diagnostics.warning(value.place, "a range has two numbers, and the rest are skipped",
                            R"(write it like "0.2, 0.5")");
    }
    return {std::min(first, second), std::max(first, second)};
}

Range sound_level_in(const Token& value, Diagnostics& diagnostics) {
    constexpr std::string_view prefix = "sndlvl_";
    static const std::map<std::string, double, std::less<>> names{
        {"none", 0},     {"idle", 60},    {"static", 66}, {"norm", normal_sound_level},
        {"talking", 80}, {"gunfire", 140}};
    const std::string text = folded(value.text);
    if (!text.starts_with(prefix)) {
        if (text.starts_with("sndlvl")) {
            diagnostics.warning(value.place,
                                fmt::format("{} is read as 0, so the sound does not fade with distance",
                                            in_quotes(value.text)),
                                "write it like SNDLVL_45dB");
            return {};
        }
        return range_in(value, limits::max_sound_level, diagnostics);
    }
    std::string_view name = std::string_view(text).substr(prefix.size());
    if (const auto named = names.find(name); named != names.end()) {
        return {named->second, named->second};
    }
    if (const double level = std::floor(take_number(name).value_or(0)); level >= 1 && level <= 180) {
        return {level, level};
    }
    diagnostics.warning(
        value.place,
        fmt::format("{} is not a sound level, and is read as SNDLVL_NORM", in_quotes(value.text)),
        "use SNDLVL_1dB to SNDLVL_180dB, or NONE, IDLE, STATIC, NORM, TALKING or GUNFIRE after SNDLVL_");
    return {normal_sound_level, normal_sound_level};
}

Range attenuation_in(const Token& value, Diagnostics& diagnostics) {
    // The nudge keeps a quotient that should be whole from falling just short.
    const auto level = [](double attenuation) {
        return attenuation == 0 ? 0
                                : std::min(std::floor(50 + 20 / attenuation + 1e-6), limits::max_sound_level);
    };
    const Range range = range_in(value, limits::magnitude, diagnostics);
    const auto [low, high] = std::minmax({level(range.low), level(range.high)});
    return {low, high};
}

std::optional<Vec3> point_in(const Token& value, Diagnostics& diagnostics) {
    std::string_view rest = value.text;
    Vec3 point;
    for (double* const coordinate : {&point.x, &point.y, &point.z}) {
        const std::optional<double> number = take_number(rest);
        if (!number || std::abs(*number) > limits::magnitude) {
            diagnostics.warning(value.place,
                                fmt::format("{} is not a point, and is skipped", in_quotes(value.text)),
                                R"(write it like "128, -64, 32")");
            return std::nullopt;
        }
        *coordinate = *number;
        rest.remove_prefix(rest.starts_with(',') ? 1 : 0);
    }
    return point;
}

}  // namespace roomtone::source
