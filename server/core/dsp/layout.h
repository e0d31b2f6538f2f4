#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "core/base/bearing.h"
#include "core/dsp/block.h"

namespace roomtone {

struct Head;

/// In the order that a WAV file has them.
enum class Role : std::uint8_t {
    front_left,
    front_right,
    centre,
    lfe,
    rear_left,
    rear_right,
    side_left,
    side_right,
};

struct Speaker {
    Role role{};
    /// Clockwise from straight ahead. It means nothing for the LFE.
    float degrees = 0;
};

/// The channels that come out of the engine, and where each is heard from.
struct Layout {
    std::string_view name;
    std::size_t speakers = 0;
    std::array<Speaker, max_speakers> places{};
    /// For headphones: sounds are panned among this head's own speakers, and heard through its ears.
    std::shared_ptr<const Head> head;

    [[nodiscard]] std::span<const Speaker> channels() const noexcept {
        return std::span(places).first(speakers);
    }
};

// The corners are at the same angles in all of them, so a quad bed goes straight to its four speakers.
inline const Layout mono_layout{"mono", 1, {{{Role::centre, 0}}}};
inline const Layout stereo_layout{"stereo", 2, {{{Role::front_left, -45}, {Role::front_right, 45}}}};
inline const Layout quad_layout{
    "quad",
    4,
    {{{Role::front_left, -45}, {Role::front_right, 45}, {Role::rear_left, -135}, {Role::rear_right, 135}}}};
inline const Layout five_one_layout{"5.1",
                                    6,
                                    {{{Role::front_left, -45},
                                      {Role::front_right, 45},
                                      {Role::centre, 0},
                                      {Role::lfe, 0},
                                      {Role::rear_left, -135},
                                      {Role::rear_right, 135}}}};
inline const Layout seven_one_layout{"7.1",
                                     8,
                                     {{{Role::front_left, -45},
                                       {Role::front_right, 45},
                                       {Role::centre, 0},
                                       {Role::lfe, 0},
                                       {Role::rear_left, -135},
                                       {Role::rear_right, 135},
                                       {Role::side_left, -90},
                                       {Role::side_right, 90}}}};

/// Those of real speakers. A device that is given none takes the first that it has channels for.
inline const std::array all_layouts{quad_layout, stereo_layout, mono_layout, five_one_layout,
                                    seven_one_layout};

[[nodiscard]] inline Layout binaural_layout(std::shared_ptr<const Head> head) noexcept {
    return {"binaural", 2, stereo_layout.places, std::move(head)};
}

/// Where channel `index` of a recording with `count` channels belongs, taking them in WAV order.
/// A count with no standard meaning is spread evenly, clockwise from the left of the front.
[[nodiscard]] Bearing bearing_of_channel(std::size_t index, std::size_t count) noexcept;

[[nodiscard]] Bearing bearing_at(float degrees) noexcept;

/// What the engine gives each of these speakers, of a sound at unit gain. The squares sum to one.
/// For a layout with no head.
[[nodiscard]] std::array<float, max_speakers> speaker_gains(const Layout& layout, Bearing bearing) noexcept;

}  // namespace roomtone
