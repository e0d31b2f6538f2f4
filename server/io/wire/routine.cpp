#include "io/wire/routine.h"

#include <algorithm>
#include <cmath>

#include "io/wire/script.h"
#include "io/wire/tuning.h"

namespace roomtone::wire {
namespace {

/// A snapshot that has no listener gets the standing one.
Result<Message> decode_standing(const std::string& bytes, const Alone& alone) {
    v1::ClientMessage message;
    message.ParseFromString(bytes);
    if (message.has_snapshot() && !message.snapshot().has_listener()) {
        v1::Pose& listener = *message.mutable_snapshot()->mutable_listener();
        fill(alone.listener, *listener.mutable_position());
        if (alone.forward) {
            fill(*alone.forward, *listener.mutable_forward());
        }
    }
    return decode(message.SerializeAsString());
}

Result<Routine::Cue> cue_of(const ScriptLine& line, const Alone& alone) {
    auto message = decode_standing(line.bytes, alone);
    if (!message) {
        return failure(message);
    }
    if (auto* const snapshot = std::get_if<Snapshot>(&message->body)) {
        return Routine::Cue{line.at, line.number, std::move(*snapshot)};
    }
    if (auto* const play = std::get_if<Play>(&message->body)) {
        return Routine::Cue{line.at, line.number, std::move(*play)};
    }
    const auto* const invalid = std::get_if<Invalid>(&message->body);
    return failure("{}", invalid ? invalid->reason : "a scene's script holds only snapshots and plays");
}

}  // namespace

bool Routine::is_made_from(const Alone& alone, const std::string& script) const {
    return settings.listener == alone.listener && settings.forward == alone.forward &&
           settings.loop == alone.loop && text == script;
}

std::uint64_t Routine::cues_due(Seconds time) const {
    if (cues.empty() || time < Seconds{}) {
        return 0;
    }
    const Seconds offset{std::fmod(time.count(), loop.count())};
    const auto rounds = static_cast<std::uint64_t>(std::llround((time - offset) / loop));
    return rounds * cues.size() + (std::ranges::upper_bound(cues, offset, {}, &Cue::at) - cues.begin());
}

const Snapshot& Routine::state_after(std::uint64_t count) const {
    for (std::uint64_t back = 1; back <= std::min<std::uint64_t>(count, cues.size()); ++back) {
        if (const auto* const snapshot = std::get_if<Snapshot>(&cue(count - back).body)) {
            return *snapshot;
        }
    }
    return standing;
}

Routine read_routine(const Alone& alone, const std::string& script, std::uint32_t file,
                     Diagnostics& diagnostics) {
    Routine routine{
        .standing = {.position = alone.listener, .forward = alone.forward, .character = alone.listener},
        .loop = Seconds{alone.loop},
        .settings = alone,
        .text = script};
    for (const ScriptLine& line : read_script_text(script, file, diagnostics)) {
        const Place place{.line = line.number, .file = file};
        if (auto cue = cue_of(line, alone); !cue) {
            diagnostics.error(place, cue.error(), "mend the line, or take it out");
        } else if (line.at > routine.loop) {
            diagnostics.error(
                place,
                fmt::format("at is {}, but the script starts again at {}", line.at.count(), alone.loop),
                "make alone.loop longer, or take the line out");
        } else {
            routine.cues.push_back(std::move(*cue));
        }
    }
    return routine;
}

}  // namespace roomtone::wire
