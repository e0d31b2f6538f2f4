#pragma once

#include <set>
#include <string>
#include <string_view>

namespace roomtone::bank {

/// A name for a scene's table that needs no quotes and is not yet `taken`, such as street_hum for "Street
/// Hum". `fallback` stands in for text with no Latin letter or digit.
[[nodiscard]] std::string claim_name(std::string_view text, std::string_view fallback,
                                     std::set<std::string>& taken);

}  // namespace roomtone::bank
