#include "support/process.h"

#include <algorithm>
#include <csignal>
#include <stdexcept>
#include <thread>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/project.h"

namespace roomtone::test {

bool eventually(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(3);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) {
            return false;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    return true;
}

Process::Process(std::vector<std::string> command, const std::vector<std::string>& environment) {
    if (!environment.empty()) {
        command.insert(command.begin(), environment.begin(), environment.end());
        command.insert(command.begin(), "env");
    }
    std::vector<char*> words(command.size() + 1);
    std::ranges::transform(command, words.begin(), [](std::string& word) { return word.data(); });
    const std::string out = output_.write("out", "");
    const std::string err = output_.write("err", "");

    pid_ = fork();
    if (pid_ == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(open(out.c_str(), O_WRONLY | O_CLOEXEC), STDOUT_FILENO);
        dup2(open(err.c_str(), O_WRONLY | O_CLOEXEC), STDERR_FILENO);
        execvp(words.front(), words.data());
        _exit(127);
    }
    if (pid_ < 0) {
        throw std::runtime_error("cannot start " + command.front());
    }
}

Process::~Process() {
    if (!has_ended()) {
        signal(SIGKILL);
        waitpid(pid_, nullptr, 0);
    }
}

void Process::signal(int number) const {
    if (!status_) {
        kill(pid_, number);
    }
}

bool Process::has_ended() {
    if (int status = 0; !status_ && waitpid(pid_, &status, WNOHANG) == pid_) {
        status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    return status_.has_value();
}

int Process::wait() {
    return eventually([&] { return has_ended(); }) ? *status_ : -1;
}

Outcome run(std::vector<std::string> command, const std::vector<std::string>& environment) {
    Process process(std::move(command), environment);
    return {process.wait(), process.out(), process.err()};
}

Outcome run_roomtone(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), built("roomtone"));
    return run(std::move(arguments));
}

bool is_installed(const std::string& program) {
    return run({"sh", "-c", R"(command -v "$0")", program}).status == 0;
}

}  // namespace roomtone::test
