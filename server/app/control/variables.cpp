#include "app/control/variables.h"

#include <fmt/format.h>

#include "core/base/text.h"

namespace roomtone {

Result<> Variables::change(const wire::Variables& changes) {
    std::map<std::string, double> next = changes.clear_all ? std::map<std::string, double>{} : lasting_;
    for (const std::string& name : changes.clear) {
        next.erase(name);
    }
    for (const auto& [name, value] : changes.set) {
        next[name] = value;
    }
    if (next.size() > most_lasting) {
        return failure("that would make {} lasting variables, and the limit is {}; clear some", next.size(),
                       most_lasting);
    }
    version_ += next == lasting_ ? 0 : 1;
    lasting_ = std::move(next);
    return {};
}

std::optional<Variables::Value> Variables::value_of(const std::string& name, const Scene& scene,
                                                    const wire::Snapshot& snapshot,
                                                    wire::Driver driver) const {
    const auto sent = snapshot.variables.find(name);
    const auto lasting = lasting_.find(name);
    if (sent != snapshot.variables.end() && (driver == wire::Driver::game || lasting == lasting_.end())) {
        return Value{sent->second, Origin::snapshot};
    }
    if (lasting != lasting_.end()) {
        return Value{lasting->second, Origin::lasting};
    }
    const auto shown = scene.clock ? on_clock(name, *scene.clock) : std::nullopt;
    return shown ? std::optional(Value{*shown, Origin::clock}) : std::nullopt;
}

std::optional<double> Variables::on_clock(const std::string& name, const ClockVariables& clock) const {
    if (!time_) {
        return std::nullopt;
    }
    if (name == ClockVariables::hour) {
        return time_->hour();
    }
    if (name == ClockVariables::weekday) {
        return time_->weekday();
    }
    const auto hours = std::ranges::find(clock.hours, name, &Hours::name);
    return hours == clock.hours.end() ? std::nullopt : std::optional(hours->include(*time_) ? 1.0 : 0.0);
}

std::string described(const wire::Variables& changes, const Scene& scene) {
    std::vector<std::string> parts;
    if (changes.clear_all) {
        parts.emplace_back("every lasting variable is cleared");
    }
    for (const std::string& name : changes.clear) {
        parts.push_back(fmt::format("var.{} is cleared", printable(name)));
    }
    for (const auto& [name, value] : changes.set) {
        const bool followed = std::ranges::contains(scene.variables, name);
        parts.push_back(fmt::format("var.{} is set to {:g}{}", printable(name), value,
                                    followed ? "" : ", but the scene does not use it"));
    }
    return fmt::format("{}", fmt::join(parts, "; "));
}

}  // namespace roomtone
