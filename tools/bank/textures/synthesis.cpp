#include "bank/textures/synthesis.h"

#include <algorithm>

namespace roomtone::bank {

Signal drift(std::size_t frames, double rate, double low, double high, Random& random) {
    const auto turns = std::max<std::size_t>(2, static_cast<std::size_t>(rate * seconds_in(frames)));
    std::vector<double> values(turns);
    std::ranges::generate(values, [&] { return random.between(low, high); });
    values.push_back(values.front());

    return synthesise(frames, [&](double progress, std::size_t) {
        const double position = progress * static_cast<double>(turns);
        const auto turn = static_cast<std::size_t>(position);
        return values[turn] + (values[turn + 1] - values[turn]) * ease(position - static_cast<double>(turn));
    });
}

}  // namespace roomtone::bank
