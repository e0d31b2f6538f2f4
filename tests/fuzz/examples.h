#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace roomtone::fuzz {

/// Each block of code in that language, from every page of the manual.
[[nodiscard]] std::vector<std::string> examples_in_manual(std::string_view language);

/// One or more of every kind of ClientMessage, in JSON, in the names of `BusyStudio`.
[[nodiscard]] std::vector<std::string> example_messages();

[[nodiscard]] std::vector<std::string> split(std::string_view text, std::string_view separator);

/// It may name a file outside the fuzzer's own folder, and then would not do the same on another machine.
[[nodiscard]] bool may_lead_outside(std::string_view input);

}  // namespace roomtone::fuzz
