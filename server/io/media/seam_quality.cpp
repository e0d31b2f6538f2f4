#include "io/media/seam_quality.h"

#include <algorithm>
#include <numeric>

#include "io/media/linear_prediction.h"
#include "io/media/seam.h"

namespace roomtone {
namespace {

Result<Decibels> level_step_of(SoundFile& file) {
    constexpr std::size_t windows = 9;
    constexpr double steady_within_db = 6;
    const SoundFile::Loop loop = file.loop();
    const std::size_t frames = std::min<std::size_t>(file.rate() / 10, loop.frames() / windows);
    std::array<double, windows> levels{};
    for (std::size_t i = 0; i < windows; ++i) {
        const auto planes =
            file.read_planes(loop.start + (loop.frames() - frames) * i / (windows - 1), frames);
        if (!planes) {
            return failure(planes);
        }
        double power = 1e-9 * static_cast<double>(frames);
        for (const std::vector<float>& plane : *planes) {
            power = std::inner_product(plane.begin(), plane.end(), plane.begin(), power);
        }
        levels[i] = 10 * std::log10(power);
    }
    // A fade may reach well in from an end.
    const auto [quietest, loudest] = std::ranges::minmax(std::span(levels).subspan(2, windows - 4));
    const auto step = [&](double level) { return std::max({quietest - level, level - loudest, 0.0}); };
    return Decibels{
        loudest - quietest < steady_within_db ? std::max(step(levels.front()), step(levels.back())) : 0};
}

}  // namespace

Result<SeamQuality> measure_seam(SoundFile& file) {
    const auto seam = plan_seam(file);
    if (!seam) {
        return failure(seam);
    }
    const auto tails = file.read_planes(file.loop().end - seam->reach, seam->reach);
    const auto heads = file.read_planes(file.loop().start, 1);
    if (!tails || !heads) {
        return failure(tails ? heads : tails);
    }
    float jump = 0;
    for (std::size_t channel = 0; channel < tails->size(); ++channel) {
        jump = std::max(jump, std::abs((*heads)[channel].front() - carried_on((*tails)[channel], 1).front()));
    }
    const auto changes_sound = [](const Seam::Repair& repair) { return !repair.keep.empty(); };
    return level_step_of(file).transform([&](Decibels step) {
        return SeamQuality{std::ranges::any_of(seam->repairs, changes_sound), to_decibels(Gain{jump}), step};
    });
}

}  // namespace roomtone
