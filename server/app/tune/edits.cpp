#include "app/tune/edits.h"

#include <ranges>

#include "app/tune/confinement.h"
#include "app/tune/rebase.h"
#include "core/base/files.h"
#include "io/config/text_saver.h"
#include "io/config/toml_text.h"

namespace roomtone::edits {
namespace {

constexpr std::size_t most_tweaks = 4'096;

std::string counted(std::size_t tweaks) {
    return fmt::format("{} tweak{}", tweaks, tweaks == 1 ? "" : "s");
}

std::string first_error(const Diagnostics& diagnostics) {
    const std::vector<Diagnostic> all = diagnostics.sorted();
    const Diagnostic& first = *std::ranges::find(all, Severity::error, &Diagnostic::severity);
    return first.cure.empty() ? first.message : first.message + "; " + first.cure;
}

/// Builds the scene as `work` has it. `others` are Source's files, or none for those on disk.
Outcome play(Work work, const Footing& footing, std::string said, decltype(SceneTexts::others) others,
             std::set<std::filesystem::path> replaced = {}) {
    Outcome outcome{.said = std::move(said),
                    .revision = {{work.draft.text(), std::move(others)}, work.holds, std::move(replaced)}};
    const Build& made = outcome.build.emplace(build(outcome.revision, footing));
    if (!made.edition) {
        outcome.said = failure("{}", first_error(made.diagnostics));
        return outcome;
    }
    outcome.revision.texts = made.edition->texts;
    outcome.revision.on_disk = fingerprint_of({work.draft.saved(), made.edition->texts.others});
    outcome.work = std::move(work);
    return outcome;
}

Outcome play(Work work, const Footing& footing, std::string said) {
    return play(std::move(work), footing, std::move(said), footing.edition->texts.others);
}

Outcome change(Work work, const Footing& footing, const Work::Step& step) {
    auto draft = work.draft.with(step.path, step.value).and_then([&](Draft next) -> Result<Draft> {
        if (next.tweaks().size() > most_tweaks || next.text().size() > limits::scene_bytes) {
            return failure("the limits are {} unsaved tweaks, and {} MiB for the scene", most_tweaks,
                           limits::scene_bytes / limits::mebibyte);
        }
        return check_confined(work.draft, next, footing.edition->scene().world.sounds).transform([&] {
            return std::move(next);
        });
    });
    Outcome outcome{.said = draft ? Result<std::string>() : failure(draft)};
    if (draft) {
        work.draft = std::move(*draft);
        outcome = play(std::move(work), footing,
                       step.value ? fmt::format("{} is now {}", step.path, *step.value)
                                  : fmt::format("{} is taken out", step.path));
    }
    outcome.said = outcome.said.transform_error([&](const std::string& reason) {
        return fmt::format("cannot set {}: {}", in_quotes(step.path), reason);
    });
    return outcome;
}

Outcome play_rebased(const Work& work, const Footing& footing, const Draft& file,
                     std::span<const Tweak> tweaks, const std::string& said,
                     const std::set<std::filesystem::path>& replaced) {
    const auto attempt = [&](std::span<const Tweak> these, const Fits& fits) {
        std::vector<std::string> warnings;
        Outcome outcome = play(rebased(work, file, these, fits, warnings), footing, said, {}, replaced);
        outcome.warnings = outcome.said ? warnings : std::vector<std::string>{};
        return outcome;
    };
    const auto any = [](const Draft&) { return true; };
    if (Outcome outcome = attempt(tweaks, any); outcome.said || tweaks.empty()) {
        return outcome;
    }
    // A fault in the file itself is shown at the file's own lines.
    if (Outcome untweaked = attempt({}, any); !untweaked.said) {
        return untweaked;
    }
    return attempt(tweaks, [&](const Draft& draft) {
        return build({.texts = {draft.text()}, .replaced = replaced}, footing).edition != nullptr;
    });
}

std::string set_aside_in(const Draft& draft) {
    std::string text;
    for (const Tweak& tweak : draft.tweaks() | std::views::filter(&Tweak::dormant)) {
        text += fmt::format("; {} does not fit the files, and stays set aside", described(tweak));
    }
    return text;
}

bool has_news(const Outcome& outcome, const Edition& old) {
    const Edition& made = *outcome.build->edition;
    const auto file = [](const PoolClip& clip) -> const std::string& { return clip.source.file; };
    return made.texts != old.texts || made.stock.stamps != old.stock.stamps ||
           !outcome.build->clips.empty() ||
           !std::ranges::equal(made.scene().clips, old.scene().clips, {}, file, file);
}

}  // namespace

void Work::remember(Step step) {
    undo.push_back(std::move(step));
    if (undo.size() > most_steps) {
        undo.pop_front();
    }
}

Outcome set(Work work, const Footing& footing, const std::string& path, const std::string& value,
            bool continues) {
    const auto before = work.draft.value_at(path);
    if (value.empty() && before && !before->has_value()) {
        return {failure("the scene has nothing written at {}", in_quotes(path))};
    }
    // It would be taken for text, and the error would not name the slip.
    if (const auto table = TomlText::parse("value = " + value); !table && value.starts_with('{')) {
        return {failure("cannot set {}: it is not TOML: {}", in_quotes(path), table.error())};
    }
    const bool same_gesture = continues && !work.undo.empty() && work.undo.back().path == path;
    if (before && !same_gesture) {
        work.remember({path, *before});
    }
    return change(std::move(work), footing,
                  {path, value.empty() ? std::nullopt : std::optional(TomlText::value_from(value))});
}

Outcome undo(Work work, const Footing& footing) {
    if (work.undo.empty()) {
        return {failure("there is nothing to undo")};
    }
    const Work::Step step = work.undo.back();
    work.undo.pop_back();
    Outcome outcome = change(work, footing, step);
    // One that no longer fits the file must not stand in the way of those before it.
    if (!outcome.said) {
        outcome.work = std::move(work);
    }
    return outcome;
}

Outcome revert(Work work, const Footing& footing) {
    const std::size_t dropped = work.draft.tweaks().size();
    for (const Tweak& tweak : work.draft.tweaks() | std::views::reverse) {
        work.remember({tweak.path, tweak.value});
    }
    work.draft = work.draft.untweaked();
    return play(
        std::move(work), footing,
        fmt::format("dropped {}; undo brings {} back, one by one", counted(dropped),
                    dropped > Work::most_steps ? fmt::format("the first {}", Work::most_steps) : "them"));
}

Outcome hold(Work work, const Footing& footing, const wire::Hold& hold, bool release) {
    const Scene& scene = footing.edition->scene();
    auto holds = release ? without_hold(work.holds, hold, scene) : with_hold(work.holds, hold, scene);
    if (!holds) {
        return {failure(holds)};
    }
    work.holds = std::move(*holds);
    std::string said = work.holds.empty() ? "nothing is held" : "holding";
    for (const wire::Hold& each : work.holds) {
        said += fmt::format("{} {}", &each == work.holds.data() ? ":" : ",", each.described());
    }
    return play(std::move(work), footing, std::move(said));
}

Outcome save(Work work, const Footing& footing) {
    const std::filesystem::path& file = footing.edition->file;
    const auto dormant = std::ranges::count_if(work.draft.tweaks(), &Tweak::dormant);
    if (work.draft.text() == work.draft.saved()) {
        return {"there is nothing to save" + set_aside_in(work.draft)};
    }
    if (read_text(file, limits::scene_bytes) != work.draft.saved()) {
        return {failure(
            "{} has been edited since it was last loaded, and was left as it is; the tweaks are kept, so "
            "save again once it has loaded",
            in_quotes(file.string()))};
    }
    if (const auto written = save_text(file, work.draft.text(), Outlasts::power_cut); !written) {
        return {failure(written)};
    }
    Outcome outcome{fmt::format("saved {} in {}{}", counted(work.draft.tweaks().size() - dormant),
                                printable(file.string()), set_aside_in(work.draft))};
    Draft rest(work.draft.text());
    for (const Tweak& tweak : work.draft.tweaks() | std::views::filter(&Tweak::dormant)) {
        rest = rest.with_dormant(tweak);
    }
    outcome.work = {std::move(rest), std::move(work.holds), std::move(work.undo)};
    return outcome;
}

Outcome reload(const Work& work, const Footing& footing, bool forced) {
    const Edition& old = *footing.edition;
    auto saved = read_text(old.file, limits::scene_bytes);
    // An editor empties a file before it writes it.
    if (!saved || (saved->empty() && !work.draft.saved().empty())) {
        Build failed{.diagnostics = Diagnostics(printable(old.file.string()))};
        failed.diagnostics.error({}, saved ? "it is empty" : saved.error(), "");
        return {.said = failure("{}", first_error(failed.diagnostics)), .build = std::move(failed)};
    }
    std::set<std::filesystem::path> replaced = old.stock.stale();
    for (const auto& [request, source] : footing.cached) {
        if (FileStamp::of(source.file) != source.stamp) {
            replaced.insert(source.file);
        }
    }
    const Draft file = *saved == work.draft.saved() ? work.draft.untweaked() : Draft(std::move(*saved));
    Outcome outcome = play_rebased(work, footing, file, work.draft.tweaks(),
                                   "reloaded " + printable(old.file.string()), replaced);
    if (outcome.said && !forced && !has_news(outcome, old)) {
        outcome.build->edition.reset();
    }
    return outcome;
}

Outcome restore(const Work& work, const Footing& footing, const std::vector<Tweak>& tweaks) {
    Outcome outcome =
        play_rebased(work, footing, work.draft, tweaks,
                     fmt::format("found {} that the last run left unsaved; `roomtone ctl revert` drops them",
                                 counted(tweaks.size())),
                     {});
    if (!outcome.said) {
        // Its other files have been spoiled since it was loaded.
        outcome = {.said = "the last run's unsaved tweaks are set aside: " + outcome.said.error()};
        outcome.work =
            rebased(work, work.draft, tweaks, [](const Draft&) { return false; }, outcome.warnings);
    }
    return outcome;
}

}  // namespace roomtone::edits
