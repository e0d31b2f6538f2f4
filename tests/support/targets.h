#pragma once

#include <string>

#include <doctest/doctest.h>
#include <hwy/targets.h>

namespace roomtone::test {

/// Runs `test` with the kernels for each instruction set that was built and that this CPU has.
void on_each_target(const auto& test) {
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        const std::string instruction_set = hwy::TargetName(target);
        CAPTURE(instruction_set);
        hwy::SetSupportedTargetsForTest(target);
        test();
    }
    hwy::SetSupportedTargetsForTest(0);
}

}  // namespace roomtone::test
