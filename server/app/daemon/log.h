#pragma once

#include <string>

/// The daemon's log, on standard error. Any thread but the audio thread may use it.
namespace roomtone::log {

void info(const std::string& line);
void warn(const std::string& line);

}  // namespace roomtone::log
