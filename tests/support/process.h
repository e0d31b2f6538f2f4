#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "support/folder.h"

namespace roomtone::test {

/// Polls until `condition` holds. False if it has not within a very generous time.
[[nodiscard]] bool eventually(const std::function<bool()>& condition);

/// A child process. It is killed if it outlives this, or the test.
class Process {
public:
    /// `environment` holds NAME=VALUE entries, on top of the test's own.
    explicit Process(std::vector<std::string> command, const std::vector<std::string>& environment = {});
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    /// What it has printed so far.
    [[nodiscard]] std::string out() const { return contents_of(output_ / "out"); }
    [[nodiscard]] std::string err() const { return contents_of(output_ / "err"); }

    void signal(int number) const;
    [[nodiscard]] bool has_ended();
    /// Its exit status, or 128 plus the signal that ended it.
    int wait();

    [[nodiscard]] int pid() const noexcept { return pid_; }

private:
    Folder output_;
    int pid_ = 0;
    std::optional<int> status_;
};

struct Outcome {
    int status = 0;
    std::string out;
    std::string err;
};

[[nodiscard]] Outcome run(std::vector<std::string> command, const std::vector<std::string>& environment = {});
[[nodiscard]] Outcome run_roomtone(std::vector<std::string> arguments);

[[nodiscard]] bool is_installed(const std::string& program);

}  // namespace roomtone::test
