#pragma once

#include "core/base/result.h"
#include "core/dsp/layout.h"

namespace roomtone {

namespace v1::recording {
class Opening;
}

/// With its angles and its head, so that a replay needs neither the machine file nor the SOFA file.
void encode_layout(const Layout& layout, v1::recording::Opening& out);
[[nodiscard]] Result<Layout> decode_layout(const v1::recording::Opening& in);

[[nodiscard]] bool was_played_on(const Layout& layout, const v1::recording::Opening& opening);

}  // namespace roomtone
