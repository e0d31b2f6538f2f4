#pragma once

#include <vector>

#include "core/dsp/layout.h"
#include "io/media/sofa_file.h"

namespace roomtone::test {

/// Those of real speakers, and binaural with the default head.
[[nodiscard]] inline std::vector<Layout> every_layout() {
    std::vector<Layout> layouts(all_layouts.begin(), all_layouts.end());
    layouts.push_back(binaural_layout(load_head({}).value()));
    return layouts;
}

}  // namespace roomtone::test
