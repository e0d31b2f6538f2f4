#include "app/offline/recording_player.h"

#include "app/record/revision_codec.h"
#include "io/wire/zones.h"

namespace roomtone {
namespace {

using v1::recording::Entry;

std::optional<SoundscapeWish> wish_of(const v1::recording::Wish& in) {
    wire::Checks checks;
    const SoundscapeWish wish{
        in.has_soundscape() ? std::optional(SoundscapeId{in.soundscape()}) : std::nullopt,
        wire::read_positions("", in.positions(), checks), in.run()};
    return in.known() && !checks.fault() ? std::optional(wish) : std::nullopt;
}

}  // namespace

RecordingPlayer::RecordingPlayer(std::unique_ptr<RecordingReader> reader, std::vector<LoadedScene> scenes,
                                 const Controller::Options& options, Manner manner, Warn warn)
    : Player(options.layout, std::move(warn)),
      reader_(std::move(reader)),
      manner_(manner),
      controller_(std::move(scenes), options, queued_ports()),
      lead_(reader_->start()) {
    for (const v1::recording::Scene& scene : reader_->opening().scenes()) {
        revisions_.push_back(decode_revision(scene.revision(), {}, {}));
    }
}

Ports RecordingPlayer::queued_ports() {
    Ports queued = ports();
    queued.submit = [this](SceneInput input) { return inputs_.push(std::move(input)); };
    queued.run_load = [this](const PlayLoader::Load& load, const auto& done) {
        loads_.emplace_back([=] { done(load()); });
    };
    queued.wish = [this](Stage& stage) -> std::optional<SoundscapeWish> {
        if (manner_ != Manner::exact) {
            return stage.wish();
        }
        const bool fits = !wish_ || !wish_->soundscape ||
                          index_of(*wish_->soundscape) < stage.prepared().scene.soundscapes.size();
        return fits ? wish_ : std::nullopt;
    };
    return queued;
}

Result<> RecordingPlayer::cue() {
    for (; reader_->entry() != nullptr && is_due(*reader_->entry()); reader_->advance()) {
        if (auto taken = take(*reader_->entry()); !taken) {
            return taken;
        }
    }
    // Past its end, the daemon goes on as it would have with no game.
    manner_ = reader_->entry() || manner_ != Manner::exact ? manner_ : Manner::with_revisions;
    if (manner_ == Manner::exact) {
        return {};
    }
    const auto settle = [this] {
        while (!loads_.empty()) {
            finish_load();
        }
        while (inputs_.apply_to(engine()) > 0) {
            inputs_.tidy();
        }
    };
    settle();
    controller_.tick(time() + lead_);
    settle();
    return {};
}

bool RecordingPlayer::is_due(const Entry& entry) {
    if (manner_ != Manner::exact) {
        return Seconds{entry.time()} <= time() + lead_;
    }
    return std::max({entry.tick(), entry.applied().block(), entry.stall().block()}) <= engine().blocks();
}

Result<> RecordingPlayer::take(const Entry& entry) {
    if (entry.has_message()) {
        const v1::recording::Message& message = entry.message();
        controller_.receive(
            message.bytes(),
            {message.socket(), message.datagram() ? Sender::Kind::datagram : Sender::Kind::file},
            Seconds{std::max(entry.time(), reader_->start())});
    } else if (entry.has_parted()) {
        controller_.part_with(entry.parted());
    } else if (entry.has_closing()) {
        controller_.close();
    } else if (entry.has_revision() && manner_ != Manner::games_only) {
        return revise(entry.revision());
    } else if (manner_ == Manner::exact) {
        take_exactly(entry);
    }
    return {};
}

void RecordingPlayer::take_exactly(const Entry& entry) {
    if (entry.has_tick()) {
        lead_ = Seconds{entry.time()} - time();
        controller_.tick(Seconds{entry.time()});
    } else if (entry.has_wish()) {
        wish_ = wish_of(entry.wish());
    } else if (entry.has_loaded() && !loads_.empty()) {
        finish_load();
    } else if (entry.has_voice_cap()) {
        inputs_.cap_voices(entry.voice_cap());
    } else if (entry.has_applied()) {
        inputs_.apply_to(engine(), entry.applied().count());
        inputs_.tidy();
    } else if (entry.has_stall()) {
        SceneInput stall{SceneId{entry.stall().scene()},
                         StreamStall{StreamId{entry.stall().stream()}, entry.stall().stalled()}};
        engine().apply(stall);
    }
}

Result<> RecordingPlayer::revise(const v1::recording::Revision& recorded) {
    if (recorded.scene() >= revisions_.size()) {
        return failure("the recording is damaged");
    }
    StageManager& scene = controller_.scenes()[recorded.scene()];
    Revision& revision = revisions_[recorded.scene()];
    revision = decode_revision(recorded, revision, folder_of(scene.edition()->file));
    Build made = build(revision, {scene, controller_.options()});
    if (!made.edition) {
        return failure(
            "the version of the scene from {:.1f} s on cannot be played; --on-disk leaves it out:\n{}",
            time().count(), made.diagnostics.describe());
    }
    scene.replace(std::move(made.edition), std::move(made.clips));
    return {};
}

void RecordingPlayer::finish_load() {
    const std::function<void()> load = std::move(loads_.front());
    loads_.pop_front();
    load();
}

}  // namespace roomtone
