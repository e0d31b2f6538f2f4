#pragma once

#include <functional>
#include <map>

#include "core/model/scene.h"
#include "core/sense/ray.h"
#include "io/wire/message.h"

namespace roomtone {

/// Is told of each name, such as "material.jelly", that the scene does not define.
using NoteUnknown = std::function<void(const std::string&)>;

/// Puts the game's rays, and positions, into the sensor's units and axes.
class RayReader {
public:
    RayReader(const Scene& scene, NoteUnknown note_unknown);

    [[nodiscard]] Vec3 in_metres(Vec3 point) const noexcept {
        return axes_.up_last(point) * (1 / axes_.metre);
    }
    [[nodiscard]] std::vector<Ray> read(const wire::RayCast& cast) const;

private:
    Axes axes_;
    NoteUnknown note_unknown_;
    std::map<std::string, std::size_t> materials_;
};

}  // namespace roomtone
