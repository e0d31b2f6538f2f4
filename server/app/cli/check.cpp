#include "app/cli/commands.h"
#include "app/load/scene_loader.h"
#include "core/base/text.h"
#include "io/wire/json.h"
#include "roomtone/v1/roomtone.pb.h"

namespace roomtone::cli {
namespace {

using Counts = std::vector<std::pair<std::string, std::size_t>>;

Counts counts_of(const LoadedScene& loaded) {
    const Scene& scene = loaded.prepared.scene;
    return {{"beds", scene.beds.size()},         {"crowds", scene.crowds.size()},
            {"emitters", scene.emitters.size()}, {"branches", scene.branches.size()},
            {"zones", scene.zones.size()},       {"streams", loaded.feeds.size()}};
}

std::string as_json(const Counts& counts, const Diagnostics& diagnostics) {
    v1::CheckReport report;
    for (const auto& [name, count] : counts) {
        (*report.mutable_counts())[name] = static_cast<std::uint32_t>(count);
    }
    for (const Diagnostic& diagnostic : diagnostics.sorted()) {
        v1::Diagnostic& added = *report.add_diagnostics();
        added.set_severity(std::string(name_of(diagnostic.severity)));
        added.set_file(printable(diagnostics.file()));
        added.set_line(diagnostic.place.line);
        added.set_column(diagnostic.place.column);
        added.set_message(diagnostic.message);
        added.set_cure(diagnostic.cure);
    }
    return wire::to_json(report);
}

}  // namespace

Exit check(const Arguments& arguments) {
    Diagnostics diagnostics(arguments.file);
    const Counts counts = counts_of(load_scene(arguments.file, diagnostics));
    if (arguments.json) {
        fmt::print("{}\n", as_json(counts, diagnostics));
    } else if (passes(diagnostics)) {
        std::string summary;
        for (const auto& [name, count] : counts) {
            summary += fmt::format("{}{} {}", summary.empty() ? "" : ", ", name, count);
        }
        fmt::print("{} is ready to play: {}\n", printable(arguments.file), summary);
    }
    return diagnostics.has_errors() ? Exit::failed : Exit::done;
}

}  // namespace roomtone::cli
