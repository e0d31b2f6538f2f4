#pragma once

#include "core/model/scene.h"
#include "io/wire/message.h"

namespace roomtone {

/// The names in a request, such as "event.toot", that the scene does not define.
[[nodiscard]] std::vector<std::string> undefined_in(const wire::Play& play, const Scene& scene);
/// Those of the first zone that has any, which is as far as a refused change is read.
[[nodiscard]] std::vector<std::string> undefined_in(const wire::Zones& zones, const Scene& scene);

}  // namespace roomtone
