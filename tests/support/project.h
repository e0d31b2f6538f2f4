#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace roomtone::test {

/// A path in the source tree.
[[nodiscard]] std::filesystem::path in_project(const std::filesystem::path& path);

/// The path of one of the programs that were built with these tests.
[[nodiscard]] std::string built(std::string_view program);

[[nodiscard]] bool in_ci();
[[nodiscard]] bool sanitized();

/// If `reason_holds`, tells ctest that the test is skipped and why. The test must then return.
[[nodiscard]] bool skip_if(bool reason_holds, std::string_view reason);

/// The same for something that CI must have. There, its absence fails the test.
[[nodiscard]] bool skip_without(bool present, std::string_view what);

}  // namespace roomtone::test
