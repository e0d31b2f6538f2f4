#include "core/dsp/feed_settings.h"

namespace roomtone {

std::optional<std::size_t> channel_of(Role role, const Layout& layout) noexcept {
    const std::span<const Speaker> channels = layout.channels();
    const auto found = std::ranges::find(channels, role, &Speaker::role);
    return found == channels.end() ? std::nullopt : std::optional<std::size_t>(found - channels.begin());
}

Layout with_lfe(Layout layout) {
    if (!channel_of(Role::lfe, layout)) {
        constexpr std::array<std::string_view, 5> names{"", "1.1", "2.1", "3.1", "4.1"};
        layout.name = names.at(layout.speakers);
        std::size_t place = layout.speakers++;
        for (; place > 0 && layout.places[place - 1].role > Role::lfe; --place) {
            layout.places[place] = layout.places[place - 1];
        }
        layout.places[place] = {Role::lfe};
    }
    return layout;
}

std::span<const Layout> named_layouts() {
    static const std::array layouts{mono_layout,     stereo_layout,    quad_layout,
                                    five_one_layout, seven_one_layout, binaural_layout(nullptr)};
    return layouts;
}

}  // namespace roomtone
