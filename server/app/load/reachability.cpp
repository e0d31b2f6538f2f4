#include "app/load/reachability.h"

#include <fmt/format.h>

namespace roomtone {
namespace {

constexpr double inaudible_db = -120;

Range combined(Range a, Range b, Signal::Source operation) {
    if (operation == Signal::Source::max) {
        return {std::max(a.low, b.low), std::max(a.high, b.high)};
    }
    const auto [low, high] =
        operation == Signal::Source::sum
            ? std::pair(a.low + b.low, a.high + b.high)
            : std::minmax({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
    return {std::clamp(low, -limits::magnitude, limits::magnitude),
            std::clamp(high, -limits::magnitude, limits::magnitude)};
}

}  // namespace

Reachability::Reachability(const Scene& scene) : scene_(scene) {
    std::multimap<SignalId, double> overruled;
    for (const Zone& zone : scene.zones) {
        overruled.insert(zone.signals.begin(), zone.signals.end());
    }
    for (const Signal& signal : scene.signals) {
        Range range = range_of(signal);
        for (auto [value, end] = overruled.equal_range(next_id<SignalId>(ranges_)); value != end; ++value) {
            range = {std::min(range.low, value->second), std::max(range.high, value->second)};
        }
        ranges_.push_back(signal.wrap > 0 ? Range{0, signal.wrap}
                                          : Range{range.low - signal.drift, range.high + signal.drift});
    }
    follow_branches();
}

Range Reachability::range_of(const Signal& signal) const {
    using enum Signal::Source;
    if (!signal.terms.empty()) {
        Range range = ranges_[index_of(signal.terms.front())];
        for (const SignalId term : std::span(signal.terms).subspan(1)) {
            range = combined(range, ranges_[index_of(term)], signal.source);
        }
        return range;
    }
    if (signal.source == constant) {
        return {signal.fallback, signal.fallback};
    }
    const bool is_share = std::ranges::contains(
        std::array{underwater, zone, indoor, material, space, disturbance}, signal.source);
    const bool is_signed = signal.source == height || signal.source == variable || signal.source == cover;
    return {std::min(is_signed ? -limits::magnitude : 0, signal.fallback),
            std::max(is_share ? 1 : limits::magnitude, signal.fallback)};
}

std::span<const Curve> Reachability::Condition::curves() const {
    // A product falls short of 1 if any one of its curves does.
    return barred == 0 || control->curves().size() == 1 ? control->curves() : std::span<const Curve>{};
}

std::string Reachability::Condition::path() const {
    return branch ? fmt::format("{}branch.{}.{}", barred == 0 ? "" : "the earlier ", printable(branch->name),
                                control == &branch->share ? "share" : "when")
                  : "its when";
}

void Reachability::follow_branches() {
    // For each parent, why its branches so far leave nothing for the next.
    std::map<std::optional<BranchId>, std::optional<std::string>> used_up;
    for (const Branch& branch : scene_.branches) {
        const Way way{branch.parent, next_id<BranchId>(obstacles_)};
        auto& before =
            used_up.try_emplace(way.parent, way.parent ? obstacles_[index_of(*way.parent)] : std::nullopt)
                .first->second;
        obstacles_.push_back(
            before ? before
                   : obstacle_in({{&branch.tone.when, 0, &branch}, {&branch.share, 0, &branch}}, way));
        const Condition leaves_some{&branch.share, 1, &branch};
        before = before ? before : obstacle_in({leaves_some}, way);
        for (const Curve& curve : leaves_some.curves()) {
            shares_[{way.parent, curve.signal}].emplace_back(&curve, leaves_some);
        }
    }
}

std::optional<std::string> Reachability::obstacle_to(const Sound& sound,
                                                     std::span<const Route* const> routes) const {
    double most_db = sound.tone.gain_db.highest();
    for (auto id = sound.branch; id; id = scene_.branches[index_of(*id)].parent) {
        most_db += scene_.branches[index_of(*id)].tone.gain_db.highest();
    }
    if (most_db <= inaudible_db) {
        return fmt::format("its gain is never above {} dB", most_db);
    }
    if (!routes.empty() &&
        std::ranges::all_of(routes, [&](const Route* route) { return is_always_mixed_out(*route); })) {
        return "every mixer silences its group";
    }
    if (sound.branch && obstacles_[index_of(*sound.branch)]) {
        return obstacles_[index_of(*sound.branch)];
    }
    return obstacle_in({{&sound.tone.when}}, {sound.branch});
}

std::optional<std::string> Reachability::obstacle_in(std::initializer_list<Condition> added, Way way) const {
    std::map<SignalId, Curves> by_signal;
    for (const Condition& condition : added) {
        if (condition.control->lowest() == condition.barred &&
            condition.control->highest() == condition.barred) {
            return fmt::format("{} is always {}", condition.path(), condition.barred);
        }
        for (const Curve& curve : condition.curves()) {
            by_signal[curve.signal].emplace_back(&curve, condition);
        }
    }
    for (auto& [signal, curves] : by_signal) {
        add_curves_on(signal, way, curves);
        if (auto conflict = conflict_in(curves)) {
            return conflict;
        }
    }
    return std::nullopt;
}

void Reachability::add_curves_on(SignalId signal, Way way, Curves& curves) const {
    if (const auto shares = shares_.find({way.parent, signal}); shares != shares_.end()) {
        std::ranges::copy_if(shares->second, std::back_inserter(curves), [&](const auto& share) {
            return share.second.branch < &scene_.branches[index_of(way.next)];
        });
    }
    if (!way.parent) {
        return;
    }
    const Branch& parent = scene_.branches[index_of(*way.parent)];
    for (const Control* const control : {&parent.tone.when, &parent.share}) {
        for (const Curve& curve : control->curves()) {
            if (curve.signal == signal) {
                curves.emplace_back(&curve, Condition{control, 0, &parent});
            }
        }
    }
    add_curves_on(signal, {parent.parent, *way.parent}, curves);
}

std::optional<std::string> Reachability::conflict_in(const Curves& curves) const {
    const SignalId signal = curves.front().first->signal;
    const Range range = ranges_[index_of(signal)];
    const auto passes = [&](double value) {
        return std::ranges::none_of(curves, [&](const auto& each) {
            return each.first->at(value, Unit::number) == each.second.barred;
        });
    };
    // Curves are straight between their points, so those and one value between each two tell all.
    std::vector values{range.low, range.high};
    for (const auto& [curve, condition] : curves) {
        for (const Curve::Point& point : curve->points) {
            if (passes(values.emplace_back(std::clamp(point.value, range.low, range.high)))) {
                return std::nullopt;
            }
        }
    }
    std::ranges::sort(values);
    if (passes(range.low) || passes(range.high) ||
        std::ranges::adjacent_find(values, [&](double a, double b) { return passes((a + b) / 2); }) !=
            values.end()) {
        return std::nullopt;
    }
    std::vector<std::string> paths(curves.size());
    std::ranges::transform(curves, paths.begin(), [](const auto& each) { return each.second.path(); });
    return fmt::format("no value of {}{} gets past {}", printable(scene_.signals[index_of(signal)].name),
                       range.high < limits::magnitude
                           ? fmt::format(", which is from {:g} to {:g},", range.low, range.high)
                           : "",
                       fmt::join(paths, " and "));
}

bool Reachability::is_always_mixed_out(const Route& route) const {
    const Desk& desk = scene_.desk;
    const auto silences = [&](const Mixer& mixer) {
        const auto step = std::ranges::find_if(
            route.steps, [&](const Route::Step& each) { return mixer.rows.contains(each.group); });
        return step != route.steps.end() && mixer.rows.at(step->group).volume == 0;
    };
    return scene_.world.outside.mixer && std::ranges::all_of(desk.mixers, silences);
}

}  // namespace roomtone
