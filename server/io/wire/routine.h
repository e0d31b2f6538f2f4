#pragma once

#include "core/model/alone.h"
#include "io/wire/message.h"

namespace roomtone::wire {

/// What a scene plays while there is no game: a standing listener, and a script that goes round for ever.
struct Routine {
    struct Cue {
        /// From the start of a round, and no later than its end.
        Seconds at{};
        std::uint32_t line = 0;
        std::variant<Snapshot, Play> body;
    };

    /// The state of the world until the script says otherwise.
    Snapshot standing;
    /// In order of time.
    std::vector<Cue> cues;
    Seconds loop{};
    /// What it was made from.
    Alone settings;
    std::string text;

    [[nodiscard]] bool is_made_from(const Alone& alone, const std::string& script) const;
    /// How many cues have been due by that time, over all rounds. It is worked out afresh from the time, so
    /// no error adds up.
    [[nodiscard]] std::uint64_t cues_due(Seconds time) const;
    /// Counted as by `cues_due`, from 0.
    [[nodiscard]] const Cue& cue(std::uint64_t number) const { return cues[number % cues.size()]; }
    /// The state of the world once that many cues have passed.
    [[nodiscard]] const Snapshot& state_after(std::uint64_t count) const;
};

/// `script` is the text of the file that has this number in `diagnostics`. Nobody is there to read of a
/// refusal later, so each line's values are checked now.
[[nodiscard]] Routine read_routine(const Alone& alone, const std::string& script, std::uint32_t file,
                                   Diagnostics& diagnostics);

}  // namespace roomtone::wire
