#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace roomtone {

/// A thread that does jobs in order. Those not yet begun when it is destroyed are dropped.
class Worker {
public:
    void post(std::function<void()> job) {
        const std::scoped_lock lock(mutex_);
        jobs_.push_back(std::move(job));
        posted_.notify_one();
    }

private:
    void work(const std::stop_token& stop) {
        std::unique_lock lock(mutex_);
        while (posted_.wait(lock, stop, [&] { return !jobs_.empty(); }) && !stop.stop_requested()) {
            const std::function<void()> job = std::move(jobs_.front());
            jobs_.pop_front();
            lock.unlock();
            job();
            lock.lock();
        }
    }

    std::mutex mutex_;
    std::condition_variable_any posted_;
    std::deque<std::function<void()>> jobs_;  ///< Guarded by `mutex_`.
    std::jthread thread_{[this](const std::stop_token& stop) { work(stop); }};
};

}  // namespace roomtone
