#include <fmt/format.h>

#include "app/cli/machine_options.h"
#include "app/intake/sent_signals.h"
#include "app/load/scene_review.h"
#include "app/load/walk_script.h"
#include "app/record/recording_reader.h"
#include "app/record/revision_codec.h"
#include "core/base/text.h"
#include "io/config/machine_reader.h"
#include "io/config/source/importer.h"
#include "io/config/toml_text.h"
#include "io/wire/json.h"
#include "io/wire/routine.h"
#include "io/wire/script.h"
#include "io/wire/tuning.h"

namespace roomtone::cli {
namespace {

bool is_source_file(const std::filesystem::path& path) {
    const std::string extension = folded(path.extension().string());
    return extension == ".txt" || extension == ".vsc";
}

Counts counts_of(const LoadedScene& loaded) {
    const Scene& scene = loaded.prepared.scene;
    return {{"beds", scene.beds.size()},
            {"crowds", scene.crowds.size()},
            {"emitters", scene.emitters.size()},
            {"scatters", scene.scatters.size()},
            {"swarms", scene.swarms.size()},
            {"events", scene.events.size()},
            {"clips", scene.clips.size()},
            {"branches", scene.branches.size()},
            {"zones", scene.zones.size()},
            {"cues", loaded.stock.routine ? loaded.stock.routine->cues.size() : 0},
            {"streams", loaded.feeds.size()},
            {"rules", scene.desk.rules.size()},
            {"groups", scene.desk.groups.size()},
            {"mixers", scene.desk.mixers.size()},
            {"layers", scene.desk.layers.size()},
            {"triggers", scene.desk.triggers.size()},
            {"soundscapes", scene.soundscapes.size()}};
}

/// The variables and counts in any message of a walk, a script or a recording.
Result<std::set<std::string>> signals_sent_in(const std::string& file, const Scene& scene) {
    std::set<std::string> names;
    const auto note = [&](const std::string& bytes) {
        const auto message = wire::decode(bytes);
        if (const auto* const snapshot = message ? std::get_if<wire::Snapshot>(&message->body) : nullptr) {
            for (const auto& [name, value] : signals_in(*snapshot)) {
                names.insert(name);
            }
        } else if (const auto* const lasting =
                       message ? std::get_if<wire::Variables>(&message->body) : nullptr) {
            for (const auto& [name, value] : lasting->set) {
                names.insert("var." + name);
            }
        }
    };
    if (is_recording(file)) {
        return RecordingReader::open(file).transform([&](const std::unique_ptr<RecordingReader>& reader) {
            for (; reader->entry() != nullptr; reader->advance()) {
                note(reader->entry()->message().bytes());
            }
            return names;
        });
    }
    Diagnostics diagnostics(printable(file));
    std::ranges::for_each(read_script_or_walk(file, scene, diagnostics), note, &wire::ScriptLine::bytes);
    return passes(diagnostics) ? Result<std::set<std::string>>(names)
                               : failure("the game's script cannot be read");
}

/// All that was found out about one file.
struct Checked {
    Diagnostics diagnostics;
    Counts counts;
    /// For when nothing is wrong.
    std::string summary;
};

std::string as_json(const std::vector<Checked>& files) {
    v1::CheckReport report;
    for (const Checked& file : files) {
        for (const auto& [name, count] : file.counts) {
            (*report.mutable_counts())[name] += static_cast<std::uint32_t>(count);
        }
        wire::fill(file.diagnostics, *report.mutable_diagnostics());
    }
    return wire::to_json(report);
}

std::string summary_of(const std::string& file, const Counts& counts) {
    std::string summary;
    for (const auto& [name, count] : counts) {
        summary += count > 0 ? fmt::format("{} {} {}", summary.empty() ? ":" : ",", name, count) : "";
    }
    return fmt::format("{} is ready to {}{}\n", printable(file), is_source_file(file) ? "use" : "play",
                       summary);
}

/// `game` is empty unless there is one to go by.
Result<Checked> check_file(const std::string& file, const std::string& game) {
    Diagnostics diagnostics(printable(file));
    if (is_source_file(file)) {
        const Counts counts = source::Importer::check_alone(file, diagnostics);
        return Checked{diagnostics, counts, summary_of(file, counts)};
    }
    const LoadedScene loaded = load_scene(file, diagnostics);
    if (loaded.document && loaded.document->root().contains("stop")) {
        return failure("{} is a walk; check it with its scene: roomtone check SCENE --game WALK",
                       in_quotes(file));
    }
    const auto sent = game.empty() || diagnostics.has_errors() ? std::set<std::string>{}
                                                               : signals_sent_in(game, loaded.prepared.scene);
    if (!sent) {
        return failure(sent);
    }
    if (!diagnostics.has_errors()) {
        review_scene(loaded, game.empty() ? nullptr : &*sent, diagnostics);
    }
    const Counts counts = counts_of(loaded);
    std::string summary = summary_of(file, counts);
    if (const auto asked = asked_of_the_game(loaded); !asked.empty() && game.empty()) {
        summary += fmt::format("It follows these, which only a game or a sensor can set: {}\n",
                               printable(fmt::format("{}", fmt::join(asked, ", "))));
    }
    return Checked{diagnostics, counts, summary};
}

/// It leaves the machine's scenes in `arguments`.
Checked check_machine(Arguments& arguments) {
    Checked checked{diagnostics_for_machine(arguments)};
    const Machine machine = load_machine(arguments, checked.diagnostics);
    arguments = with_scenes_of(machine, arguments, checked.diagnostics);
    if (!checked.diagnostics.has_errors()) {
        checked.counts = {{"speakers", machine.layout ? machine.layout->speakers : 0}};
        checked.summary =
            fmt::format("{} is ready to use: {}", printable(arguments.machine), describe(machine));
    }
    return checked;
}

}  // namespace

Exit check(const Arguments& arguments) {
    if (arguments.file.empty() && arguments.machine.empty()) {
        finish(failure("check needs a file"));
        return Exit::bad_usage;
    }
    Arguments named = arguments;
    if (named.machine.empty() && !is_source_file(named.file) && is_machine_file(named.file)) {
        std::swap(named.machine, named.file);
    }
    std::vector<Checked> files;
    if (!named.machine.empty()) {
        files.push_back(check_machine(named));
    }
    if (!named.file.empty()) {
        named.more_scenes.insert(named.more_scenes.begin(), named.file);
    }
    for (const std::string& file : named.more_scenes) {
        auto checked = check_file(file, arguments.script);
        if (!checked) {
            return finish(failure(checked));
        }
        files.push_back(std::move(*checked));
    }

    if (arguments.json) {
        fmt::print("{}\n", as_json(files));
    }
    for (const Checked& file : files) {
        if (!arguments.json && passes(file.diagnostics)) {
            fmt::print("{}", file.summary);
        }
    }
    return std::ranges::any_of(files, &Diagnostics::has_errors, &Checked::diagnostics) ? Exit::failed
                                                                                       : Exit::done;
}

}  // namespace roomtone::cli
