#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include "core/model/alone.h"
#include "core/model/axes.h"
#include "core/model/callers.h"
#include "core/model/material.h"
#include "core/model/reverb_setting.h"
#include "core/model/signal.h"
#include "core/model/sounds.h"
#include "core/model/soundscape.h"
#include "core/model/space.h"
#include "core/model/week.h"
#include "core/model/zone.h"

namespace roomtone {

struct World {
    Axes axes = all_axes.front();
    std::filesystem::path sounds;  ///< The root of every sound path.
    /// The settings for whatever is in no zone.
    Zone outside = with_defaults(wall_fields);
    /// A sound file that cannot be read is a warning and plays as silence, so that the rest is heard.
    bool skips_bad_sounds = false;
    double max_voices = 0;
    double teleport_distance = 0;
    double ambiguity = 0;
};

inline constexpr auto world_fields = std::to_array<Field<World>>({
    {&World::max_voices,
     {"max_voices",
      Unit::number,
      1,
      65'536,
      {4'096},
      "The most emitters and one-shots that sound at once. The quietest give way."}},
    {&World::teleport_distance,
     {"teleport_distance",
      Unit::length,
      0.1,
      limits::magnitude,
      {50},
      "A jump this much longer than the listener's speed explains is a teleport."}},
    {&World::ambiguity,
     {"ambiguity",
      Unit::number,
      0.01,
      10,
      {1},
      "How much spaces blend into each other. Near 0, the most alike takes all."}},
});

/// Everything that a sound designer has written, checked and with names turned into ids.
/// It never changes once it is read, so any thread may look at it.
struct Scene {
    World world;
    Alone alone;
    std::optional<ClockVariables> clock;
    std::vector<Signal> signals;
    std::vector<std::string> variables;  ///< Those that a signal reads.
    std::vector<Tally> tallies;
    std::vector<Material> materials = built_in_materials();
    Reverbs reverbs;
    std::vector<Space> spaces;
    Desk desk;
    RouteStore routes;
    Soundscapes soundscapes;
    std::vector<Zone> zones;
    std::vector<Branch> branches;
    std::vector<Stem> stems;
    std::vector<Bed> beds;
    std::vector<Crowd> crowds;
    std::vector<Emitter> emitters;
    std::vector<PoolClip> clips;
    std::vector<Caller> callers;
    std::vector<Scatter> scatters;
    std::vector<Swarm> swarms;
    Catalogue<EventId, Event> events;

    [[nodiscard]] const Caller& caller(CallerId id) const noexcept { return callers[index_of(id)]; }

    /// The most of the game's objects that its sounds can follow at once.
    [[nodiscard]] std::size_t most_movers() const noexcept {
        std::size_t count = limits::followed_objects;
        for (const Event& event : events) {
            count += event.looped ? static_cast<std::size_t>(caller(event.caller).max_voices) : 0;
        }
        return std::min(count, limits::objects);
    }

    /// Over all tallies.
    [[nodiscard]] std::size_t ring_count() const noexcept {
        return tallies.empty() ? 0 : tallies.back().first_ring + tallies.back().rings;
    }
};

}  // namespace roomtone
