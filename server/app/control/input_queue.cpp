#include "app/control/input_queue.h"

#include <algorithm>

namespace roomtone {

bool InputQueue::push(SceneInput input) {
    if (std::holds_alternative<Playback>(input.input) || std::holds_alternative<EventShot>(input.input)
            ? waiting_.size() >= limits::waiting_plays
            : std::holds_alternative<ZoneChanges>(input.input) && !waiting_.empty()) {
        return false;
    }
    const auto is_outdated = [&](const SceneInput& older) {
        return older.scene == input.scene && (std::holds_alternative<WorldFrame>(older.input) ||
                                              std::holds_alternative<FadeOut>(older.input));
    };
    if (auto* const frame = std::get_if<WorldFrame>(&input.input)) {
        for (; !waiting_.empty() && is_outdated(waiting_.back()); waiting_.pop_back()) {
            if (const auto* const older = std::get_if<WorldFrame>(&waiting_.back().input)) {
                frame->arrival = std::max(frame->arrival, older->arrival);
            }
        }
    }
    stages_ += std::holds_alternative<StageChange>(input.input) ? 1 : 0;
    waiting_.push_back(std::move(input));
    send_on();
    return true;
}

void InputQueue::tidy(const Witness& witness) {
    for (const Applied* applied = nullptr; (applied = back_.peek()) != nullptr;) {
        if (witness) {
            witness(applied->block, applied->input);
        }
        const bool is_stall = std::holds_alternative<StreamStall>(applied->input.input);
        stages_ -= std::holds_alternative<StageChange>(applied->input.input) ? 1 : 0;
        back_.pop();
        if (is_stall) {
            --stalls_away_;
        } else {
            --away_;
        }
    }
    send_on();
}

void InputQueue::send_on() {
    for (; !waiting_.empty() && away_ < capacity; ++away_) {
        outward_.try_enqueue(std::move(waiting_.front()));
        waiting_.pop_front();
    }
}

std::size_t InputQueue::apply_to(Engine& engine, std::size_t most) noexcept {
    std::size_t applied = 0;
    for (SceneInput* input = nullptr; applied < most && (input = outward_.peek()) != nullptr; ++applied) {
        engine.apply(*input);
        back_.try_enqueue({engine.blocks(), std::move(*input)});
        outward_.pop();
    }
    return applied;
}

void InputQueue::watch_streams(Engine& engine) noexcept {
    while (stalls_away_ < most_stalls) {
        auto stall = engine.next_stall();
        if (!stall) {
            return;
        }
        engine.apply(*stall);
        ++stalls_away_;
        back_.try_enqueue({engine.blocks(), std::move(*stall)});
    }
}

}  // namespace roomtone
