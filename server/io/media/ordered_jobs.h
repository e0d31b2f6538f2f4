#pragma once

#include <algorithm>
#include <deque>
#include <functional>
#include <future>
#include <thread>
#include <utility>

namespace roomtone {

/// Does a few jobs at a time on other threads. Their results are taken on the caller's, in the order that
/// the jobs were added.
template <typename T>
class OrderedJobs {
public:
    void add(auto work, std::function<void(T)> take) {
        if (jobs_.size() == most_) {
            take_oldest();
        }
        // If the system has no thread to give, the work is done when it is taken.
        jobs_.emplace_back(std::async(std::move(work)), std::move(take));
    }

    void finish() {
        while (!jobs_.empty()) {
            take_oldest();
        }
    }

private:
    void take_oldest() {
        auto [result, take] = std::move(jobs_.front());
        jobs_.pop_front();
        take(result.get());
    }

    /// Each may hold a whole sound as floats, so there are never many.
    std::size_t most_ = std::min(std::thread::hardware_concurrency() + 1, 8U);
    std::deque<std::pair<std::future<T>, std::function<void(T)>>> jobs_;
};

}  // namespace roomtone
