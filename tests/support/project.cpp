#include "support/project.h"

#include <cstdlib>
#include <stdexcept>

#include <fmt/core.h>

namespace roomtone::test {
namespace {

/// Paths are found at run time, so that every clone compiles to the same objects.
std::filesystem::path bin_folder() {
    return std::filesystem::read_symlink("/proc/self/exe").parent_path();
}

}  // namespace

std::filesystem::path in_project(const std::filesystem::path& path) {
    return (bin_folder() / "../.." / path).lexically_normal();
}

std::string built(std::string_view program) {
    return bin_folder() / program;
}

bool in_ci() {
    return std::getenv("CI") != nullptr;
}

bool sanitized() {
    return sizeof ROOMTONE_SANITIZE > 1;
}

bool skip_if(bool reason_holds, std::string_view reason) {
    if (reason_holds) {
        fmt::print("SKIPPED: {}\n", reason);
    }
    return reason_holds;
}

bool skip_without(bool present, std::string_view what) {
    if (!present && in_ci()) {
        throw std::runtime_error(fmt::format("CI must have {}", what));
    }
    return skip_if(!present, fmt::format("it needs {}", what));
}

}  // namespace roomtone::test
