#pragma once

#include "io/wire/message.h"

namespace roomtone::wire {

// Each gives the bytes of a ClientMessage.
[[nodiscard]] std::string encode_clock(WeekTime time);
/// It makes these the only lasting variables.
[[nodiscard]] std::string encode_variables(const std::map<std::string, double>& values);

/// The same as the line of a script.
[[nodiscard]] std::string variables_json(const std::map<std::string, double>& values);

}  // namespace roomtone::wire
