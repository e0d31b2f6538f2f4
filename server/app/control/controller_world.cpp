// The controller's part in saying whose world is heard: a game's, a scene's own, and what sensors add.
#include "app/control/controller.h"

namespace roomtone {
namespace {

/// To the first scene, from one that cannot play without the game that has left it.
constexpr Seconds homeward_fade{2};

}  // namespace

void Controller::take(wire::Snapshot& snapshot, const wire::Message& message, const Sender& sender) {
    const Roster::Standing standing = roster_.hear(message, sender.socket, now_);
    if (standing == Roster::Standing::stale) {
        ++counts_.stale;
        if (sender.answer && message.id != 0) {
            sender.answer(
                wire::encode_error(message.id, "a snapshot with a later sequence has already come"));
        }
        return;
    }
    const bool new_game = standing == Roster::Standing::newly_audible;
    if (new_game) {
        hand_over(*playing_);
        listen_to(message.client_id);
    }
    if (standing != Roster::Standing::inaudible) {
        if (StageManager& scene = message.scene.empty() ? scenes_.front() : scene_named(message.scene);
            &scene != playing_) {
            hand_over(scene, snapshot.scene_fade);
        }
        playing_->zones().drop_orphans();
        playing_->flush_zones();
        playing_->observe(std::move(snapshot), wire::Driver::game, new_game, now_);
    }
    accept(sender, message.id);
}

void Controller::take(const wire::Variables& changes, const wire::Message& message, const Sender& sender) {
    if (const auto changed = variables_.change(changes); !changed) {
        refuse(changed.error(), sender, message.id);
        return;
    }
    playing_->follow_variables();
    accept(sender, message.id, message.id == 0 ? "" : described(changes, playing_->edition()->scene()));
}

void Controller::take(WeekTime time, const wire::Message& /*message*/, const Sender& /*sender*/) {
    variables_.set_time(time);
    playing_->follow_variables();
}

void Controller::hand_over(StageManager& scene, Seconds fade) {
    unknown_names_.clear();
    if (&scene != playing_) {
        std::exchange(playing_, &scene)->leave();
        scene.cut_in(fade);
    }
}

void Controller::listen_to(std::optional<std::uint64_t> client_id) {
    for (StageManager& scene : scenes_) {
        scene.zones().listen_to(client_id);
        scene.flush_zones();
    }
}

void Controller::notice_silence(Seconds now) {
    now_ = now;
    if (roster_.has_just_emptied(now)) {
        // The next game may subscribe before its first snapshot, and must not be told of this one's names.
        hand_over(*playing_);
        playing_->hold();
        stand_in();
    }
}

void Controller::stand_in() {
    const wire::Driver before = playing_->driver();
    if (StageManager& scene = Understudy::choose(*playing_, scenes_.front()); &scene != playing_) {
        hand_over(scene, homeward_fade);
    }
    understudy_.cover(*playing_, now_);
    if (before != wire::Driver::scene && playing_->driver() == wire::Driver::scene) {
        listen_to(std::nullopt);
    }
}

}  // namespace roomtone
