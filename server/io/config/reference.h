#pragma once

#include <string>

namespace roomtone {

/// The manual's page of numeric keys, made from the parameter tables.
[[nodiscard]] std::string parameter_reference();

}  // namespace roomtone
