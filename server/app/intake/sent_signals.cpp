#include "app/intake/sent_signals.h"

#include <algorithm>
#include <numeric>

namespace roomtone {

std::map<std::string, double> signals_in(const wire::Snapshot& snapshot) {
    std::map<std::string, double> signals;
    for (const auto& [name, value] : snapshot.variables) {
        signals["var." + name] = value;
    }
    for (const wire::Population& population : snapshot.populations) {
        const double count = std::accumulate(population.counts.begin(), population.counts.end(), 0.0);
        signals["count." + population.kind] += count;
        if (!population.state.empty()) {
            signals["count." + population.kind + '.' + population.state] += count;
        }
    }
    return signals;
}

std::vector<std::string> unused_in(const wire::Snapshot& snapshot, const Scene& scene) {
    std::vector<std::string> names;
    for (const auto& [name, value] : snapshot.variables) {
        if (!std::ranges::contains(scene.variables, name)) {
            names.push_back("var." + name);
        }
    }
    for (const wire::Population& population : snapshot.populations) {
        const auto counts_it = [&](const auto& user) {
            return user.kind == population.kind && user.state.value_or(population.state) == population.state;
        };
        if (std::ranges::none_of(scene.tallies, counts_it) && std::ranges::none_of(scene.swarms, counts_it)) {
            names.push_back("count." + population.kind +
                            (population.state.empty() ? "" : '.' + population.state));
        }
    }
    return names;
}

}  // namespace roomtone
