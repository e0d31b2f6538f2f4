#include "app/tune/tuner.h"

#include "app/tune/description.h"
#include "app/tune/explain.h"
#include "roomtone/v1/roomtone.pb.h"

namespace roomtone {

Tuner::Tuner(Controller& controller, TuningPorts ports, Recorded recorded)
    : controller_(controller),
      ports_(std::move(ports)),
      recorded_(std::move(recorded)),
      monitor_(controller, controller.options().layout) {
    for (StageManager& scene : controller.scenes()) {
        benches_.emplace_back(scene, controller.options(), ports_);
    }
    controller.on_tuning(std::bind_front(&Tuner::take, this));
}

void Tuner::watch_files() {
    for (Workbench& bench : benches_) {
        lookouts_.emplace_back(bench, ports_.warn);
    }
}

void Tuner::take(std::string_view bytes, SceneId scene, const Sender& sender) {
    v1::ClientMessage message;
    message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
    Workbench& bench = benches_[index_of(scene)];
    if (change(message, bench, sender) || !sender.answer) {
        return;
    }
    v1::ServerMessage out;
    out.set_id(message.id());
    if (const auto answered = answer(message, bench, out); !answered) {
        out.mutable_error()->set_message(answered.error());
    }
    sender.answer(out.SerializeAsString());
}

bool Tuner::change(const v1::ClientMessage& message, Workbench& bench, const Sender& sender) {
    const auto conclude = [this, sender, id = message.id()](const Result<std::string>& said) {
        if (said) {
            controller_.accept(sender, id, *said);
        } else {
            controller_.decline(said.error(), sender, id);
        }
    };
    const v1::Set& set = message.set();
    const v1::Hold& hold = message.hold();
    switch (message.body_case()) {
        using Message = v1::ClientMessage;
        case Message::kSet:
            bench.ask(
                [set](edits::Work work, const Footing& footing) {
                    return edits::set(std::move(work), footing, set.path(), set.value(), set.continues());
                },
                conclude, set.continues() ? set.path() : "");
            return true;
        case Message::kHold:
            bench.ask(
                [hold](edits::Work work, const Footing& footing) {
                    return edits::hold(std::move(work), footing, {hold.kind(), hold.name(), hold.value()},
                                       hold.release());
                },
                conclude);
            return true;
        case Message::kUndo:
        case Message::kRevert:
            bench.ask(message.has_undo() ? edits::undo : edits::revert, conclude);
            return true;
        case Message::kReload:
            bench.reload(true, conclude);
            return true;
        case Message::kSave:
            if (sender.kind == Sender::Kind::file) {
                conclude(failure("a script cannot save the scene"));
            } else {
                bench.ask(edits::save, conclude);
            }
            return true;
        default:
            return false;
    }
}

Result<> Tuner::answer(const v1::ClientMessage& message, const Workbench& bench, v1::ServerMessage& out) {
    switch (message.body_case()) {
        using Message = v1::ClientMessage;
        case Message::kGet:
            return get_setting(bench, message.get().path(), *out.mutable_settings());
        case Message::kList:
            return list_settings(bench, message.list().path(), *out.mutable_settings());
        case Message::kExplain: {
            const Edition& edition = controller_.heard_of(bench.scene());
            return path_named(message.explain().path(), edition.scene(), false)
                .transform([&](const std::string& path) {
                    const bool plays = &bench.scene() == &controller_.playing();
                    explain(path, edition.stage->prepared(),
                            plays ? edition.stage->report() : Report(edition.scene()), bench.scene(),
                            *out.mutable_explanations());
                });
        }
        case Message::kDescribe:
            describe(bench, *out.mutable_description());
            return {};
        case Message::kHistory:
            monitor_.tell_history(*out.mutable_history());
            return {};
        default: {
            auto [file, length] = recorded_();
            out.mutable_recording()->set_file(std::move(file));
            out.mutable_recording()->set_seconds(length.count());
            return {};
        }
    }
}

void Tuner::tick(Seconds now) {
    for (Lookout& lookout : lookouts_) {
        lookout.tick(now);
    }
    monitor_.tick(now, benches_[index_of(controller_.playing().id())].revision());
}

}  // namespace roomtone
