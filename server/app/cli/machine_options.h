#pragma once

#include "app/cli/commands.h"
#include "io/config/machine.h"

namespace roomtone {
struct DeviceSettings;
}

namespace roomtone::cli {

[[nodiscard]] Diagnostics diagnostics_for_machine(const Arguments& arguments);

/// The machine file, if there is one, with the command line's options laid over it and any head loaded.
[[nodiscard]] Machine load_machine(const Arguments& arguments, Diagnostics& diagnostics);
/// The same, printing all that is wrong.
[[nodiscard]] std::optional<Machine> load_machine(const Arguments& arguments);

/// Unless the command line has a scene, it gets those of the machine's that are there. The others are
/// reported.
[[nodiscard]] Arguments with_scenes_of(const Machine& machine, Arguments arguments, Diagnostics& diagnostics);

[[nodiscard]] DeviceSettings device_settings(const Machine& machine);

/// The one given, or else that of the machine file, if it is named, or else the usual one.
[[nodiscard]] Result<std::uint16_t> port_of(std::optional<std::uint16_t> given,
                                            const std::string& machine_file);

/// What it plays on, with a line for each speaker.
[[nodiscard]] std::string describe(const Machine& machine);

}  // namespace roomtone::cli
