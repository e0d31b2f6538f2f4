#include "io/media/linear_prediction.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace roomtone {
namespace {

constexpr std::size_t longest_history = 2'048;

/// Guesses each sample from those before it. Burg's method fits it, and always gives a stable one.
class Predictor {
public:
    explicit Predictor(std::span<const float> history) {
        std::vector<double> forward(history.begin(), history.end());
        std::vector<double> backward = forward;
        for (std::size_t order = 1; order <= std::min<std::size_t>(24, history.size() / 4); ++order) {
            double shared = 0;
            double energy = 1e-12;
            for (std::size_t i = order; i < forward.size(); ++i) {
                shared += forward[i] * backward[i - 1];
                energy += forward[i] * forward[i] + backward[i - 1] * backward[i - 1];
            }
            const double reflection = 2 * shared / energy;
            for (std::size_t i = forward.size() - 1; i >= order; --i) {
                backward[i] = backward[i - 1] - reflection * forward[i];
                forward[i] -= reflection * backward[i - 1];
            }
            std::vector<double> longer{reflection};
            for (std::size_t i = 0; i < weights_.size(); ++i) {
                longer.push_back(weights_[i] - reflection * weights_[weights_.size() - 1 - i]);
            }
            weights_ = std::move(longer);
        }
    }

    [[nodiscard]] std::size_t order() const noexcept { return weights_.size(); }

    [[nodiscard]] double after(std::span<const double> past) const {
        return std::inner_product(weights_.begin(), weights_.end(), past.last(order()).begin(), 0.0);
    }

private:
    std::vector<double> weights_;  ///< Oldest sample first.
};

std::span<const float> recent(std::span<const float> sound) {
    return sound.last(std::min(sound.size(), longest_history));
}

}  // namespace

bool flows_into(std::span<const float> tail, std::span<const float> head) {
    const Predictor predictor(recent(tail));
    std::vector<double> joined(tail.begin(), tail.end());
    joined.append_range(head);

    double surprise_at_join = 0;
    double surprise_elsewhere = 0;
    for (std::size_t i = predictor.order(); i < joined.size(); ++i) {
        const bool at_join = i >= tail.size() && i <= tail.size() + predictor.order();
        double& surprise = at_join ? surprise_at_join : surprise_elsewhere;
        surprise = std::max(surprise, std::abs(joined[i] - predictor.after(std::span(joined).first(i))));
    }
    constexpr double half_a_16_bit_step = 1.5e-5;
    return surprise_at_join <= 1.25 * surprise_elsewhere + half_a_16_bit_step;
}

std::vector<float> carried_on(std::span<const float> sound, std::size_t frames) {
    const std::span<const float> history = recent(sound);
    const Predictor predictor(history);
    const auto [least, most] = std::ranges::minmax(history);
    const double bound = 2 * std::max(-least, most);

    std::vector<double> going_on(history.begin(), history.end());
    std::vector<float> added;
    while (added.size() < frames) {
        going_on.push_back(std::clamp(predictor.after(going_on), -bound, bound));
        added.push_back(static_cast<float>(going_on.back()));
    }
    return added;
}

std::vector<float> lead_out(std::span<const float> sound, std::size_t frames) {
    std::vector<float> lead = carried_on(sound, frames);
    for (std::size_t i = 0; i < frames; ++i) {
        const double angle = std::numbers::pi * static_cast<double>(i + 1) / static_cast<double>(frames + 1);
        lead[i] *= static_cast<float>((1 + std::cos(angle)) / 2);
    }
    return lead;
}

std::vector<float> lead_in(std::span<const float> sound, std::size_t frames) {
    const std::span<const float> start = sound.first(std::min(sound.size(), longest_history));
    std::vector<float> lead = lead_out(std::vector(start.rbegin(), start.rend()), frames);
    std::ranges::reverse(lead);
    return lead;
}

}  // namespace roomtone
