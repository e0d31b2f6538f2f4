#pragma once

#include <sstream>

#include <doctest/doctest.h>
// RapidCheck uses std::aligned_storage, which C++23 deprecates.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>
#pragma GCC diagnostic pop

namespace roomtone::test {

/// Checks a RapidCheck property, on the same cases in every run.
void check_property(int cases, auto property) {
    rc::detail::TestParams parameters;
    parameters.seed = 7460;
    parameters.maxSuccess = cases;
    rc::detail::TestListenerAdapter quiet;
    const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata{}, parameters, quiet);
    std::ostringstream message;
    rc::detail::printResultMessage(result, message);
    CHECK_MESSAGE(result.template is<rc::detail::SuccessResult>(), message.str());
}

}  // namespace roomtone::test
