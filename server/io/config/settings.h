#pragma once

#include "core/model/scene.h"

namespace roomtone {

/// One numeric key of a scene, with the value that it has, whether or not that is written.
struct Setting {
    std::string path;
    Parameter parameter;
    std::vector<Control> elements;
    bool may_be_curve = false;
};

/// Those whose paths begin so, in the scene's order.
[[nodiscard]] std::vector<Setting> settings_of(const Scene& scene, std::string_view prefix);

/// Those that follow a signal.
[[nodiscard]] std::vector<Setting> curved_settings_of(const Scene& scene);

/// The paths of the tables that hold them, but for the signals that come with zones, spaces and materials.
[[nodiscard]] std::vector<std::string> tables_of(const Scene& scene);

/// Its value, as it would be written.
[[nodiscard]] std::string as_toml(const Setting& setting, const Scene& scene);

}  // namespace roomtone
