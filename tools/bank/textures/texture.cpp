#include "bank/textures/texture.h"

#include <array>

#include "bank/textures/crowds.h"
#include "bank/textures/places.h"
#include "bank/textures/traffic.h"

namespace roomtone::bank {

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
        Texture{"fountain", 1, fountain},
        Texture{"horn", 1, horn},
    };
    return textures;
}

}  // namespace roomtone::bank
