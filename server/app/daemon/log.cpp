#include "app/daemon/log.h"

#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

namespace roomtone::log {
namespace {

spdlog::logger& logger() {
    static const auto instance = [] {
        auto made = spdlog::stderr_color_mt("roomtone");
        made->set_pattern("%H:%M:%S %^%l%$: %v");
        return made;
    }();
    return *instance;
}

}  // namespace

void info(const std::string& line) {
    logger().log(spdlog::level::info, line);
}

void warn(const std::string& line) {
    logger().log(spdlog::level::warn, line);
}

}  // namespace roomtone::log
