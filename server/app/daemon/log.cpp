#include "app/daemon/log.h"

#include <cstdlib>

#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>
#include <sys/stat.h>
#include <systemd/sd-daemon.h>
#include <unistd.h>

namespace roomtone::log {
namespace {

/// The variable is inherited, as by a terminal in a desktop session, so it names the stream that it means.
bool goes_to_journal() {
    static const bool does = [] {
        const char* const journal = secure_getenv("JOURNAL_STREAM");
        struct stat own{};
        return journal && fstat(STDERR_FILENO, &own) == 0 &&
               journal == fmt::format("{}:{}", own.st_dev, own.st_ino);
    }();
    return does;
}

/// The journal adds the time itself, and takes each line's priority from its start.
std::string for_journal(std::string_view priority, std::string_view text) {
    std::string marked(priority);
    for (const char letter : text) {
        marked += letter;
        marked += letter == '\n' ? priority : "";
    }
    return marked;
}

void write(spdlog::level::level_enum level, std::string_view priority, const std::string& text) {
    static const auto logger = [] {
        auto made = spdlog::stderr_color_mt("roomtone");
        made->set_pattern(goes_to_journal() ? "%v" : "%H:%M:%S %^%l%$: %v");
        return made;
    }();
    logger->log(level, goes_to_journal() ? for_journal(priority, text) : text);
}

}  // namespace

void info(const std::string& line) {
    write(spdlog::level::info, SD_INFO, line);
}

void warn(const std::string& line) {
    write(spdlog::level::warn, SD_WARNING, line);
}

}  // namespace roomtone::log
