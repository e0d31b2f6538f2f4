#pragma once

#include <set>
#include <string>

#include "core/base/units.h"

namespace roomtone {

/// Keeps a game that repeats a mistake sixty times a second from filling the log. Each warning
/// passes once a minute, and only so many different ones do.
class WarningFilter {
public:
    bool passes(const std::string& warning, Seconds now) {
        if (now - began_ >= Seconds{60}) {
            began_ = now;
            passed_.clear();
        }
        return passed_.size() < 40 && passed_.insert(warning).second;
    }

private:
    std::set<std::string> passed_;
    Seconds began_{};
};

}  // namespace roomtone
