#include "sim/city.h"

#include <array>

#include "sim/dice.h"
#include "sim/streets.h"

namespace roomtone::sim {
namespace {

constexpr float bedrock = -10;
constexpr Box park{{-70, 90, bedrock}, {70, 230, 200}};
constexpr Box tower{{-40, 40, 0}, {-10, 70, 75}};
constexpr Box dining_room{{10.3F, 24, 0}, {24, 36, 3.2F}};
constexpr Box embankment{{-70, 122, 0}, {70, 146, 8}};
constexpr Box lake{{-30, 154, -5}, {30, 178, 0}};
constexpr Box hill{{-40, 184, 0}, {40, 229, 34}};
constexpr Box footpath{{-7, 90, 0}, {13, 184, 200}};

using Solids = std::vector<Solid>;

/// Four buildings to a block, and taller ones towards the middle of town.
void add_buildings(Solids& solids, Dice& dice) {
    constexpr std::array facades{"brick", "concrete", "glass", "stone"};
    constexpr float lot = streets::block / 2 - streets::frontage;
    for (int east = -streets::last; east < streets::last; ++east) {
        for (int north = -streets::last; north < streets::last; ++north) {
            const Vec3 block = streets::Crossing{east, north}.position();
            for (const Vec3 place : {Vec3{0, 0}, {lot, 0}, {0, lot}, {lot, lot}}) {
                const Vec3 corner = block + Vec3{streets::frontage, streets::frontage} + place;
                const float height = dice.between(12.0F, 65 - length(corner) / 15);
                solids.push_back({{corner, corner + Vec3{lot, lot, height}}, facades.at(dice.between(0, 3))});
            }
        }
    }
    dig(solids, tower);
    solids.push_back({tower, "concrete"});
}

void add_restaurant(Solids& solids) {
    const auto [min, max] = dining_room;
    const Box shell{{streets::frontage, min.y - 0.3F, 0}, max + Vec3{0.3F, 0.3F, 0.3F}};
    dig(solids, shell);
    solids.push_back({shell, "wood"});
    dig(solids, dining_room);
    solids.push_back({{min, {max.x, max.y, 0.02F}}, "carpet"});
    solids.push_back({{{min.x, min.y, 1}, {min.x + 0.02F, max.y, 2.8F}}, "glass"});
    for (const float x : {13.0F, 17.0F, 21.0F}) {
        for (const float y : {25.5F, 33.0F}) {
            solids.push_back({{{x, y, 0}, {x + 1.5F, y + 1.5F, 0.8F}}, "cloth"});
        }
    }
    dig(solids, {{9, 29, 0.02F}, {11, 31, 2.3F}});  // The door.
}

void add_trees(Solids& solids, Dice& dice) {
    for (int attempt = 0; attempt < 300; ++attempt) {
        const Vec3 foot{dice.between(park.min.x + 5, park.max.x - 5),
                        dice.between(park.min.y + 5, park.max.y - 5)};
        const float spread = dice.between(2.0F, 4.5F);
        const Box tree{foot - Vec3{spread, spread, 1}, foot + Vec3{spread, spread, 4 + 2 * spread}};
        if (std::ranges::none_of(std::array{footpath, embankment, lake, hill},
                                 [&](const Box& taken) { return tree.overlaps(taken); })) {
            solids.push_back({{{tree.min.x, tree.min.y, 4}, tree.max}, "foliage", layer::foliage});
            solids.push_back(
                {{foot - Vec3{0.3F, 0.3F, 0}, foot + Vec3{0.3F, 0.3F, 4}}, "wood", layer::foliage});
        }
    }
}

/// A passage, and then a chamber. Both are ragged, but always leave room along x = 0.
void add_cave(Solids& solids, Dice& dice) {
    Solids rock{{hill, "rock"}};
    for (int step = 0; step < 12; ++step) {
        const float y = hill.min.y + 3 * static_cast<float>(step);
        const float size = step < 4 ? 2.5F : 11;
        const auto reach = [&] { return size * dice.between(0.7F, 1.2F); };
        dig(rock, {{-reach(), y, 0}, {reach(), y + 3, 1 + reach()}});
    }
    solids.append_range(rock);
}

void add_park(Solids& solids, Dice& dice) {
    dig(solids, park);
    solids.push_back({{park.min, {park.max.x, hill.min.y, 0}}, "grass", layer::terrain});
    solids.push_back(
        {{{park.min.x, hill.min.y, bedrock}, {park.max.x, park.max.y, 0}}, "rock", layer::terrain});
    add_trees(solids, dice);

    solids.push_back({embankment, "brick"});
    const Box tunnel{{-2, embankment.min.y, -0.1F}, {2, embankment.max.y, 3.2F}};
    dig(solids, tunnel);
    solids.push_back({{tunnel.min, {tunnel.max.x, tunnel.max.y, 0}}, "concrete", layer::terrain});

    // Only the surface is solid, so that rays meet it from above and from below.
    dig(solids, lake);
    solids.push_back(
        {{{lake.min.x, lake.min.y, -0.21F}, {lake.max.x, lake.max.y, -0.2F}}, "water", layer::water});

    add_cave(solids, dice);
}

}  // namespace

Geometry build_city(std::uint32_t seed) {
    constexpr float edge = streets::last * streets::block + streets::frontage;
    Dice dice(seed);
    Solids solids{{{{-edge, -edge, bedrock}, {edge, edge, 0}}, "asphalt", layer::terrain}};
    add_buildings(solids, dice);
    add_restaurant(solids);
    add_park(solids, dice);
    return Geometry(std::move(solids));
}

}  // namespace roomtone::sim
