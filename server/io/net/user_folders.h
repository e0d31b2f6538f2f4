#pragma once

#include <filesystem>

/// Where this user's daemons keep things, by the XDG Base Directory Specification. Neither need exist yet.
/// The user who owns the service's folders, /run/roomtone and /var/lib/roomtone, has those instead.
namespace roomtone {

/// For what lasts until the user logs out.
[[nodiscard]] std::filesystem::path runtime_folder();
/// For what outlasts a restart of the machine. For a user with no home, it is the runtime folder.
[[nodiscard]] std::filesystem::path state_folder();

}  // namespace roomtone
