#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.h"

namespace roomtone {

/// Something that the sound system can play through.
struct Output {
    std::string name;
    std::string host_api;
    std::size_t channels = 0;
    int rate = 0;  ///< The one that it prefers.
    bool is_default = false;
    bool is_through_pulse = false;

    /// Its name and its host API's, fit to print.
    [[nodiscard]] std::string label() const;
    [[nodiscard]] bool is_alsa() const noexcept { return host_api == "ALSA"; }
    /// What finds it again. A card that is plugged back in may have another number.
    [[nodiscard]] std::string lasting_name() const { return name.substr(0, name.rfind(" (hw:")); }
};

struct Listing {
    std::vector<Output> outputs;
    /// The sound servers that did not answer, whose outputs are left out.
    std::vector<std::string> frozen;
};

/// Asks the sound system, and gives up if that does not answer within a few seconds.
[[nodiscard]] Result<Listing> list_outputs();

/// The index of the output that a user means by `name`, or of the default if that is empty. A failure
/// lists the choices.
[[nodiscard]] Result<std::size_t> choose_output(std::span<const Output> outputs, std::string_view name);

}  // namespace roomtone
