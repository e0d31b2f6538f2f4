#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/model/scene.h"
#include "io/wire/answers.h"
#include "io/wire/message.h"

namespace roomtone {

/// The variables that come from no snapshot: the lasting ones, and the wall clock's. It also knows which
/// value wins.
class Variables {
public:
    static constexpr std::size_t most_lasting = 1'024;

    enum class Origin : std::uint8_t { snapshot, lasting, clock };

    struct Value {
        double number = 0;
        Origin origin = Origin::snapshot;
    };

    /// Carries out all of it, or none.
    Result<> change(const wire::Variables& changes);
    void set_time(WeekTime time) noexcept { time_ = time; }

    /// A game's snapshot comes first, then a lasting variable, then any other snapshot, and last the clock.
    /// Nothing, if the signal's default counts.
    [[nodiscard]] std::optional<Value> value_of(const std::string& name, const Scene& scene,
                                                const wire::Snapshot& snapshot, wire::Driver driver) const;

    [[nodiscard]] const std::map<std::string, double>& lasting() const noexcept { return lasting_; }
    /// Rises whenever those change.
    [[nodiscard]] std::uint64_t version() const noexcept { return version_; }
    [[nodiscard]] std::optional<WeekTime> time() const noexcept { return time_; }

private:
    [[nodiscard]] std::optional<double> on_clock(const std::string& name, const ClockVariables& clock) const;

    std::map<std::string, double> lasting_;
    std::uint64_t version_ = 0;
    std::optional<WeekTime> time_;
};

/// What was done, in a sentence, with a word on any variable that the scene does not follow.
[[nodiscard]] std::string described(const wire::Variables& changes, const Scene& scene);

}  // namespace roomtone
