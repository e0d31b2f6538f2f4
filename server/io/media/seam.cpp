#include "io/media/seam.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "io/media/linear_prediction.h"

namespace roomtone {
namespace {

using Samples = std::span<const float>;
using Planes = std::vector<std::vector<float>>;

double energy_of(Samples samples) {
    return std::inner_product(samples.begin(), samples.end(), samples.begin(), 1e-12);
}

/// How far apart two stretches are in level, as the logarithm of the ratio of their powers.
double level_gap(Samples a, Samples b) {
    return std::abs(std::log(energy_of(a) / static_cast<double>(a.size()) / energy_of(b) *
                             static_cast<double>(b.size())));
}

bool is_steady(Samples tail, Samples head) {
    return level_gap(tail, head) < std::log(16);
}

/// The correlation of `wanted` with each of the first `offsets` stretches of `source`.
std::vector<float> correlations(Samples wanted, Samples source, std::size_t offsets) {
    std::vector<float> products(offsets);
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        for (std::size_t offset = 0; offset < offsets; ++offset) {
            products[offset] += wanted[i] * source[offset + i];
        }
    }
    const double wanted_energy = energy_of(wanted);
    double energy = energy_of(source.first(wanted.size() - 1));
    for (std::size_t offset = 0; offset < offsets; ++offset) {
        energy += std::pow(source[offset + wanted.size() - 1], 2);
        products[offset] /= static_cast<float>(std::sqrt(wanted_energy * std::max(energy, 1e-12)));
        energy -= std::pow(source[offset], 2);
    }
    return products;
}

/// For steady material. Having nothing past its ends to cross-fade with, a loop borrows a stretch
/// from its middle: the one most in phase with both sides. It fades over to that, and back.
Seam::Repair patch_over(Samples tail, Samples head, std::size_t fade, Samples donor) {
    const std::size_t frames = tail.size() + head.size();
    const std::size_t offsets = donor.size() - frames + 1;
    const std::vector<float> going_in = correlations(tail.first(fade), donor, offsets);
    const std::vector<float> coming_out =
        correlations(head.last(fade), donor.subspan(frames - fade), offsets);
    std::vector<float> fit(offsets);
    std::ranges::transform(going_in, coming_out, fit.begin(), std::ranges::min);
    const std::size_t best = std::ranges::max_element(fit) - fit.begin();
    const Samples patch = donor.subspan(best, frames);

    const auto match = [](Samples own, Samples borrowed) {
        return std::min(std::sqrt(energy_of(own) / energy_of(borrowed)), 4.0);
    };
    const double level_in = match(tail.first(fade), patch.first(fade));
    const double level_out = match(head.last(fade), patch.last(fade));

    Seam::Repair repair;
    for (std::size_t i = 0; i < frames; ++i) {
        const double faded =
            std::min(static_cast<double>(std::min(i + 1, frames - i)) / static_cast<double>(fade), 1.0);
        const double borrowed = (1 - std::cos(std::numbers::pi * faded)) / 2;
        const double own = 1 - borrowed;
        // Between equal gain for like sounds and equal power for unlike ones.
        const double alike = std::max(i < tail.size() ? going_in[best] : coming_out[best], 0.0F);
        const double scale = 1 / std::sqrt(own * own + borrowed * borrowed + 2 * alike * own * borrowed);
        const double level =
            std::lerp(level_in, level_out, static_cast<double>(i) / static_cast<double>(frames));
        repair.keep.push_back(static_cast<float>(own * scale));
        repair.add.push_back(static_cast<float>(patch[i] * level * borrowed * scale));
    }
    return repair;
}

/// For a loop that starts with an attack or ends in silence, which a patch would erase.
/// Each end is only given a short lead into the other.
Seam::Repair overlap_leads(Samples tail, Samples head, std::size_t lead) {
    Seam::Repair repair{std::vector<float>(2 * tail.size(), 1), std::vector<float>(2 * tail.size(), 0)};
    std::ranges::copy(lead_in(head, lead), &repair.add[tail.size() - lead]);
    std::ranges::copy(lead_out(tail, lead), &repair.add[tail.size()]);
    return repair;
}

/// For a loop too short to borrow from. Each end is carried on past the join, and one fades into the other.
Seam::Repair fade_between_ends(Samples loop, std::size_t reach) {
    const std::vector<float> after = carried_on(loop, reach);
    const std::vector<float> before = carried_on(std::vector(loop.rbegin(), loop.rend()), reach);
    Seam::Repair repair;
    for (std::size_t i = 0; i < 2 * reach; ++i) {
        // Over so few frames, even the bend at each end of a cosine is heard.
        const double turns = (static_cast<double>(i) + 0.5) / static_cast<double>(2 * reach);
        const auto start =
            static_cast<float>(turns - std::sin(2 * std::numbers::pi * turns) / (2 * std::numbers::pi));
        repair.keep.push_back(i < reach ? 1 - start : start);
        repair.add.push_back(i < reach ? start * before[reach - 1 - i] : (1 - start) * after[i - reach]);
    }
    return repair;
}

Result<Seam> plan_short_seam(SoundFile& file) {
    const SoundFile::Loop loop = file.loop();
    Seam seam{.reach = std::min(loop.frames() / 2, lead_frames(file.rate()))};
    return file.read_planes(loop.start, loop.frames()).transform([&](const Planes& planes) {
        for (const Samples plane : planes) {
            const Samples tail = plane.last(plane.size() / 2);
            const Samples head = plane.first(plane.size() / 2);
            if (file.unreliable_frames() == 0 && flows_into(tail, head)) {
                seam.repairs.emplace_back();
            } else if (is_steady(tail.last(seam.reach), head.first(seam.reach))) {
                seam.repairs.push_back(fade_between_ends(plane, seam.reach));
            } else {
                seam.repairs.push_back(
                    overlap_leads(tail.last(seam.reach), head.first(seam.reach), seam.reach));
            }
        }
        return seam;
    });
}

/// Three stretches from inside the loop, so that an event in one of them need not be heard twice.
Result<std::vector<Planes>> read_donors(SoundFile& file, std::size_t reach) {
    const SoundFile::Loop loop = file.loop();
    const std::size_t longest_period = file.rate() / 25;
    const std::size_t frames = 2 * reach + std::min(longest_period, loop.frames() / 3);
    std::vector<Planes> donors;
    for (const std::size_t sevenths : {2, 3, 5}) {
        auto donor = file.read_planes(loop.start + (loop.frames() - frames) * sevenths / 7, frames);
        if (!donor) {
            return failure(donor);
        }
        donors.push_back(std::move(*donor));
    }
    return donors;
}

}  // namespace

Result<Seam> plan_seam(SoundFile& file) {
    const SoundFile::Loop loop = file.loop();
    if (loop.frames() < shortest_loop) {
        return failure("it is too short to loop: {} frames, and the least is {}", loop.frames(),
                       shortest_loop);
    }
    const std::size_t fade = std::min<std::size_t>(file.rate() / 50, loop.frames() / 16);
    if (loop.frames() / 16 < lead_frames(file.rate())) {
        return plan_short_seam(file);
    }
    Seam seam{.reach = std::min(fade + file.unreliable_frames(), loop.frames() / 5)};
    const auto tails = file.read_planes(loop.end - seam.reach, seam.reach);
    const auto heads = file.read_planes(loop.start, seam.reach);
    if (!tails || !heads) {
        return failure(tails ? heads : tails);
    }

    Result<std::vector<Planes>> donors;
    for (std::size_t channel = 0; channel < tails->size(); ++channel) {
        const Samples tail = (*tails)[channel];
        const Samples head = (*heads)[channel];
        const bool steady = is_steady(tail, head);
        // A lossy codec spoils the ends of even a perfect loop.
        if ((file.unreliable_frames() == 0 || !steady) && flows_into(tail, head)) {
            seam.repairs.emplace_back();
        } else if (!steady) {
            seam.repairs.push_back(overlap_leads(tail, head, std::min(lead_frames(file.rate()), seam.reach)));
        } else {
            donors = donors->empty() ? read_donors(file, seam.reach) : std::move(donors);
            if (!donors) {
                return failure(donors);
            }
            const auto donor = std::ranges::min_element(
                *donors, {}, [&](const Planes& planes) { return level_gap(planes[channel], tail); });
            seam.repairs.push_back(patch_over(tail, head, fade, (*donor)[channel]));
        }
    }
    return seam;
}

}  // namespace roomtone
