#pragma once

#include <cstdio>
#include <string>
#include <utility>

#include <fmt/core.h>
#include <unistd.h>

namespace roomtone::cli {

/// A bar on standard error. It is drawn only on a terminal, and leaves nothing behind.
class Progress {
public:
    /// Keep `label` short: a line that wraps cannot be drawn over.
    explicit Progress(std::string label) : label_(std::move(label)) {}
    ~Progress() { clear(); }
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;

    /// Cheap to call often: it draws only when the percentage changes.
    void show(double fraction) {
        constexpr int width = 30;
        const int percent = fraction > 0 ? static_cast<int>(100 * (fraction < 1 ? fraction : 1)) : 0;
        if (on_terminal_ && std::exchange(shown_, percent) != percent) {
            const std::string filled(percent * width / 100, '#');
            std::fputs(fmt::format("\r{} [{:<{}}] {:3}%", label_, filled, width, percent).c_str(), stderr);
        }
    }

    /// Call it before printing anything else. The next `show` brings the bar back.
    void clear() noexcept {
        if (std::exchange(shown_, hidden) != hidden) {
            std::fputs("\r\033[K", stderr);
        }
    }

private:
    static constexpr int hidden = -1;

    std::string label_;
    bool on_terminal_ = isatty(STDERR_FILENO) != 0;
    int shown_ = hidden;
};

}  // namespace roomtone::cli
