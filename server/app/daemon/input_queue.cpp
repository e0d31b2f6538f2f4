#include "app/daemon/input_queue.h"

#include <algorithm>

namespace roomtone {

namespace {

bool is_outdated_by_a_frame(const Input& input) {
    return std::holds_alternative<WorldFrame>(input) || std::holds_alternative<FadeOut>(input);
}

}  // namespace

bool InputQueue::push(Input input) {
    if (std::holds_alternative<Playback>(input) || std::holds_alternative<EventShot>(input)
            ? waiting_.size() >= limits::waiting_plays
            : std::holds_alternative<ZoneChanges>(input) && !waiting_.empty()) {
        return false;
    }
    if (auto* const frame = std::get_if<WorldFrame>(&input)) {
        for (; !waiting_.empty() && is_outdated_by_a_frame(waiting_.back()); waiting_.pop_back()) {
            if (const auto* const older = std::get_if<WorldFrame>(&waiting_.back())) {
                frame->arrival = std::max(frame->arrival, older->arrival);
            }
        }
    }
    waiting_.push_back(std::move(input));
    tidy();
    return true;
}

void InputQueue::tidy() {
    while (back_.pop()) {
        --away_;
    }
    for (; !waiting_.empty() && away_ < capacity; ++away_) {
        outward_.try_enqueue(std::move(waiting_.front()));
        waiting_.pop_front();
    }
}

bool InputQueue::apply_to(Engine& engine) noexcept {
    std::size_t applied = 0;
    for (Input* input = nullptr; applied < per_block && (input = outward_.peek()) != nullptr; ++applied) {
        engine.apply(*input);
        back_.try_enqueue(std::move(*input));
        outward_.pop();
    }
    return applied > 0;
}

}  // namespace roomtone
