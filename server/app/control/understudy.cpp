#include "app/control/understudy.h"

#include "core/base/text.h"
#include "io/wire/routine.h"

namespace roomtone {
namespace {

using wire::Driver;

/// After a stall, what is later than this is skipped and not played in a heap.
constexpr Seconds latest_cue{1};
/// A cue whose time is that of a block's start belongs to that block.
constexpr Seconds rounding{1e-9};

bool is_settled(const StageManager& scene) {
    return scene.driver() == Driver::game ||
           (scene.driver() == Driver::held && scene.edition()->scene().alone.holds);
}

}  // namespace

StageManager& Understudy::choose(StageManager& playing, StageManager& first) {
    const bool goes_on = is_settled(playing) || playing.edition()->stock.routine;
    return goes_on || !first.edition()->stock.routine ? playing : first;
}

void Understudy::cover(StageManager& scene, Seconds now) {
    const Seconds before = std::exchange(covered_, std::max(covered_, now + rounding));
    if (is_settled(scene)) {
        return;
    }
    const auto earlier = std::exchange(routine_, scene.edition()->stock.routine);
    if (!routine_) {
        scene.fade_out();
        return;
    }
    const Seconds from = std::max(before, covered_ - latest_cue);
    if (scene.driver() != Driver::scene || routine_ != earlier || from != before) {
        scene.observe(routine_->state_after(routine_->cues_due(from)), Driver::scene, false, now);
    }
    perform(*routine_, scene, from, now);
}

void Understudy::perform(const wire::Routine& routine, StageManager& scene, Seconds from, Seconds now) {
    for (std::uint64_t next = routine.cues_due(from); next < routine.cues_due(covered_); ++next) {
        const wire::Routine::Cue& cue = routine.cue(next);
        if (const auto* const play = std::get_if<wire::Play>(&cue.body)) {
            scene.play(
                *play, now,
                [this, line = cue.line, name = play->sound.file + play->event](const Result<>& played) {
                    if (!played) {
                        warn_(fmt::format("line {} of the scene's script cannot play {}: {}", line,
                                          in_quotes(name), played.error()));
                    }
                });
        } else {
            scene.observe(std::get<wire::Snapshot>(cue.body), Driver::scene, false, now);
        }
    }
}

}  // namespace roomtone
