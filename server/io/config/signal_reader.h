#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "core/model/scene.h"
#include "io/config/table_reader.h"

namespace roomtone {

/// Adds signals to a scene as its curves name them, each after the signals that it is made from,
/// and tuned by its [signal] table if it has one. The scene's zones and materials must be there already.
class SignalReader {
public:
    SignalReader(Scene& scene, TableReader& top_level);

    /// The signal of that name. If there can be none, that is reported at `place`.
    std::optional<SignalId> find(const std::string& name, Place place);
    /// The count of a kind of object, in one state or in any.
    SignalId count_of(const std::string& kind, const std::optional<std::string>& state);

    /// A signal that is 1 while that sound takes its turn, and 0 while it rests.
    SignalId add_duty(const std::string& sound, Range awake, Range rest);
    /// A table of signals, each with a number to hold it at.
    [[nodiscard]] std::vector<std::pair<SignalId, double>> read_values(TableReader& owner,
                                                                       std::string_view key);
    /// Whether a high value means that the listener is inside something.
    [[nodiscard]] bool encloses(SignalId id) const {
        return index_of(id) < enclosing_.size() && enclosing_[index_of(id)];
    }
    [[nodiscard]] std::optional<ZoneId> zone_named(const std::string& name) const;
    /// Adds the signals that no curve names, so that status shows them too.
    void add_the_rest();

private:
    void collect_tables(const toml::table& tables, const std::string& prefix);
    /// The built-in signal of that name, before any tuning.
    std::optional<Signal> built_in(const std::string& name);
    void tune(Signal& signal, TableReader& table);
    void read_terms(Signal& signal, TableReader& table);
    void report_unknown(const std::string& name, Place place);
    [[nodiscard]] std::vector<std::string> built_in_names() const;

    Scene& scene_;
    Diagnostics& diagnostics_;
    std::map<std::string, TableReader> tables_;
    std::map<std::string, std::size_t> zones_;
    std::map<std::string, SignalId> added_;
    std::set<std::string> being_added_;
    std::vector<bool> enclosing_;  ///< By signal.
};

/// Adds a tally whose rings follow those of the tallies before it.
TallyId add_tally(Scene& scene, Tally tally);

}  // namespace roomtone
