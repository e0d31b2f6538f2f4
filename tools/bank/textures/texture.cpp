#include "bank/textures/texture.h"

#include <algorithm>
#include <array>

#include "bank/textures/birds.h"
#include "bank/textures/blasts.h"
#include "bank/textures/crowds.h"
#include "bank/textures/interiors.h"
#include "bank/textures/places.h"
#include "bank/textures/traffic.h"
#include "bank/textures/vehicles.h"
#include "bank/textures/voices.h"
#include "bank/textures/water.h"
#include "bank/textures/wilds.h"

namespace roomtone::bank {
namespace {

/// A sound at its own length, or faded out early if that is more than `frames`.
template <Signal (*sound)(Random&)>
Planes clip_of(std::size_t frames, Random& random) {
    Signal clip = filtered(sound(random), Filter::highpass(25));
    const double release = clip.size() > frames ? 0.2 : 0.01;
    clip.resize(std::min(clip.size(), frames));
    return {swelling(std::move(clip), 1e-9, release)};
}

template <Signal (*sound)(Random&)>
constexpr Texture one_shot(std::string_view name) {
    return {name, 1, clip_of<sound>, false};
}

}  // namespace

std::span<const Texture> all_textures() {
    static constexpr std::array textures{
        Texture{"city", 4, city},
        Texture{"park", 2, park},
        Texture{"rooftop", 2, rooftop},
        Texture{"pedestrians_small", 1, pedestrians_small},
        Texture{"pedestrians_large", 2, pedestrians_large},
        Texture{"infected_small", 1, infected_small},
        Texture{"infected_large", 2, infected_large},
        Texture{"traffic_idle", 2, traffic_idle},
        Texture{"traffic_panic", 2, traffic_panic},
        Texture{"engine", 1, engine},
        Texture{"fountain", 1, fountain},
        Texture{"rain", 2, rain},
        Texture{"rain_roof", 2, rain_roof},
        Texture{"underwater", 2, underwater},
        Texture{"restaurant", 2, restaurant},
        Texture{"machine_room", 2, machine_room},
        Texture{"cave", 2, cave},
        Texture{"wind", 2, wind},
        Texture{"wind_thin", 2, wind_thin},
        Texture{"desert", 2, desert},
        Texture{"prairie", 2, prairie},
        Texture{"forest", 2, forest},
        Texture{"night", 2, night},
        Texture{"frogs", 2, frogs},
        one_shot<horn>("horn"),
        one_shot<honk>("honk"),
        one_shot<skid>("skid"),
        one_shot<birdsong>("bird"),
        one_shot<gunshot>("gunshot"),
        one_shot<thunder>("thunder"),
        one_shot<idle_voice>("voice_idle"),
        one_shot<panic_voice>("voice_panic"),
        one_shot<infected_voice>("voice_infected"),
    };
    return textures;
}

}  // namespace roomtone::bank
