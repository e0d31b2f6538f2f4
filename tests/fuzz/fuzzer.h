#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace roomtone::fuzz {

// Each fuzzer defines these two.

/// Inputs to start from. Their words are its dictionary.
[[nodiscard]] std::vector<std::string> seeds();
void try_input(std::string_view input);

/// Unless it `holds`, the input is a finding.
void require(bool holds, std::string_view promise);

}  // namespace roomtone::fuzz
