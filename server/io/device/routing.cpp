#include "io/device/routing.h"

#include <algorithm>
#include <set>

namespace roomtone {
namespace {

/// From alsa-lib's surround71.conf; quad and 5.1 are its first four and six. ALSA's plugins for
/// PulseAudio and PipeWire take the same order.
constexpr std::array alsa_order{Role::front_left, Role::front_right, Role::rear_left, Role::rear_right,
                                Role::centre,     Role::lfe,         Role::side_left, Role::side_right};

/// What PortAudio reports for an ALSA plugin that takes any number of channels.
constexpr std::size_t any_number = 128;

std::size_t alsa_place(const Layout& layout, Role role) {
    return std::ranges::count_if(layout.channels(), [&](const Speaker& other) {
        return std::ranges::find(alsa_order, other.role) < std::ranges::find(alsa_order, role);
    });
}

std::array<float, max_speakers> folded_gains(const Speaker& source, const Layout& played) {
    std::array<float, max_speakers> gains{};
    const auto speakers = played.channels();
    if (const auto same = std::ranges::find(speakers, source.role, &Speaker::role); same != speakers.end()) {
        gains[same - speakers.begin()] = 1;
    } else {
        // The LFE may hold all the bass, and has no direction.
        gains = speaker_gains(played, source.role == Role::lfe ? Bearing{} : bearing_at(source.degrees));
    }
    return gains;
}

}  // namespace

Result<std::optional<Layout>> settled_layout(const DeviceSettings& settings) {
    const std::vector<std::size_t>& map = settings.channel_map;
    if (map.empty()) {
        return settings.layout;
    }
    if (std::set(map.begin(), map.end()).size() != map.size()) {
        return failure("the channel map has a channel twice");
    }
    if (std::ranges::max(map) >= DeviceSettings::most_channels) {
        return failure("the channel map reaches past {} channels, which is the limit",
                       DeviceSettings::most_channels);
    }
    if (settings.layout && settings.layout->speakers != map.size()) {
        return failure("the channel map has {} channels, and {} has {}", map.size(), settings.layout->name,
                       settings.layout->speakers);
    }
    if (settings.layout) {
        return settings.layout;
    }
    const auto* const alike = std::ranges::find(all_layouts, map.size(), &Layout::speakers);
    if (alike == all_layouts.end()) {
        return failure("the channel map has {} channels, and no layout has that many", map.size());
    }
    return *alike;
}

std::size_t sure_channels(const Output& output) {
    // ALSA's `plug` drops the channels that its card lacks, and most cards are stereo.
    return output.is_alsa() && output.channels == any_number ? 2 : output.channels;
}

Layout fitting_layout(const Layout& layout, const Output& output) {
    if (layout.speakers <= output.channels) {
        return layout;
    }
    return *std::ranges::max_element(all_layouts, {}, [&](const Layout& each) {
        return each.speakers <= output.channels ? each.speakers : 0;
    });
}

bool fits(std::span<const std::size_t> channel_map, const Output& output) {
    return std::ranges::all_of(channel_map, [&](std::size_t channel) { return channel < output.channels; });
}

Routing route(const Layout& layout, std::span<const std::size_t> channel_map, const Output& output) {
    const Layout played = fitting_layout(layout, output);
    Routing routing{.sources = layout.speakers, .speakers = played.speakers};
    for (std::size_t source = 0; source < layout.speakers; ++source) {
        const auto gains = folded_gains(layout.places[source], played);
        for (std::size_t speaker = 0; speaker < played.speakers; ++speaker) {
            routing.fold[speaker][source] = gains[speaker];
        }
    }
    for (std::size_t speaker = 0; speaker < played.speakers; ++speaker) {
        routing.roles[speaker] = played.places[speaker].role;
        routing.places[speaker] = output.is_alsa() ? alsa_place(played, routing.roles[speaker]) : speaker;
    }
    if (fits(channel_map, output)) {
        std::ranges::copy(channel_map, routing.places.begin());
        routing.is_mapped = !channel_map.empty();
    }
    // PulseAudio would spread the sound over the sink's channels that the stream lacks.
    routing.channels =
        routing.is_mapped && output.is_through_pulse ? output.channels : std::ranges::max(routing.places) + 1;
    return routing;
}

Routing rewired(Routing routing, std::span<const std::optional<Role>> wiring) {
    std::array<std::size_t, max_speakers> places{};
    for (std::size_t speaker = 0; speaker < routing.speakers; ++speaker) {
        places[speaker] = std::ranges::find(wiring, std::optional(routing.roles[speaker])) - wiring.begin();
    }
    if (!routing.is_mapped && std::ranges::max(places) < wiring.size()) {
        routing.places = places;
        routing.channels = wiring.size();
    }
    return routing;
}

}  // namespace roomtone
