#pragma once

#include <doctest/doctest.h>

#include "support/process.h"

namespace roomtone::test {

/// What a command prints. If it fails, so does the test.
inline std::string output_of(const std::vector<std::string>& command,
                             const std::vector<std::string>& environment = {}) {
    const Outcome outcome = run(command, environment);
    REQUIRE_MESSAGE(outcome.status == 0, (outcome.out + outcome.err));
    return outcome.out;
}

}  // namespace roomtone::test
