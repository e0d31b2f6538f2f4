#pragma once

#include <string>

#include <doctest/doctest.h>
#include <hwy/targets.h>

namespace roomtone::test {

/// Runs `test` with the kernels for each instruction set that was built and that this CPU has.
void on_each_target(const auto& test) {
    const auto targets = hwy::SupportedAndGeneratedTargets();
    // An Arm core without AES reports none, though it runs the only kernels that were built.
    if (targets.empty()) {
        test();
    }
    for (const auto target : targets) {
        const std::string instruction_set = hwy::TargetName(target);
        CAPTURE(instruction_set);
        hwy::SetSupportedTargetsForTest(target);
        test();
    }
    hwy::SetSupportedTargetsForTest(0);
}

}  // namespace roomtone::test
