#include "app/tune/variable_store.h"

#include "io/config/text_saver.h"
#include "io/wire/lasting.h"
#include "io/wire/script.h"

namespace roomtone {
namespace {

namespace fs = std::filesystem;

/// Each scene that a daemon is started with has its own, so that one show's do not turn up in another.
fs::path file_for(const fs::path& scene, const fs::path& folder) {
    const std::string whole = fs::weakly_canonical(fs::absolute(scene));
    return folder.empty() ? "" : folder / fmt::format("{:016x}.jsonl", Random(0, whole).next());
}

}  // namespace

VariableStore::VariableStore(Controller& controller, const fs::path& folder, TuningPorts ports)
    : controller_(controller),
      file_(file_for(controller.scenes().front().edition()->file, folder)),
      ports_(std::move(ports)) {
    if (std::error_code error; fs::exists(file_, error)) {
        restore();
    }
    written_ = controller.variables().version();
}

void VariableStore::restore() {
    const std::string name = printable(file_.string());
    Diagnostics diagnostics(name);
    for (const wire::ScriptLine& line : wire::read_script(file_, diagnostics)) {
        const auto message = wire::decode(line.bytes);
        if (message && std::holds_alternative<wire::Variables>(message->body)) {
            controller_.receive(line.bytes, {.kind = Sender::Kind::file, .label = name + ": "}, {});
        } else {
            diagnostics.error({line.number}, "these are not lasting variables", "");
        }
    }
    if (diagnostics.has_errors()) {
        ports_.warn(diagnostics.describe() + "  note: the last run's lasting variables must be set again");
    }
    if (const std::size_t count = controller_.variables().lasting().size(); count > 0) {
        ports_.inform(fmt::format("restored {} lasting variable{}; `roomtone ctl clear --all` drops them",
                                  count, count == 1 ? "" : "s"));
    }
}

void VariableStore::tick(Seconds now) {
    if (now >= next_turn_ && under_way_ == 0 && written_ != controller_.variables().version()) {
        next_turn_ = now + between_writes;
        flush();
    }
}

void VariableStore::flush() {
    const Variables& variables = controller_.variables();
    if (std::exchange(written_, variables.version()) == variables.version() || file_.empty()) {
        return;
    }
    ++under_way_;
    const auto saved = std::make_shared<Result<>>();
    ports_.run(
        [saved, file = file_, values = variables.lasting()] {
            std::error_code error;
            fs::create_directories(file.parent_path(), error);
            *saved = save_text(file, wire::variables_json(values) + '\n', Outlasts::power_cut);
        },
        [this, saved] {
            --under_way_;
            if (!*saved) {
                written_.reset();
            }
            if (!std::exchange(failing_, !*saved) && failing_) {
                ports_.warn("a restart would lose the lasting variables: " + saved->error());
            }
        });
}

}  // namespace roomtone
