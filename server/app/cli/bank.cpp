#include <algorithm>

#include "app/cli/commands.h"
#include "app/cli/process.h"
#include "app/cli/progress.h"
#include "bank/info.h"
#include "bank/pack.h"
#include "bank/recipe.h"
#include "core/base/text.h"

namespace roomtone::cli {
namespace {

namespace fs = std::filesystem;

/// The name comes last, so that no name can push the figures out of line.
constexpr std::string_view info_row = "{:>8} {:>6} {:>9} {:>6} {:>6}  {:<8} {:>6}  {}\n";

double fraction_of(std::size_t count, std::size_t done, double of_next = 0) {
    return (static_cast<double>(done) + of_next) / static_cast<double>(count);
}

void warn_of_bad_samples(const fs::path& sound) {
    warn(fmt::format("{} {}", in_quotes(sound.string()), bad_samples_warning));
}

Result<> flush_output() {
    return std::fflush(stdout) == 0 ? Result<>{} : failure("cannot write to standard output");
}

Result<> synthesise_showing_progress(const bank::Recipe& recipe, const fs::path& folder) {
    Progress progress("Synthesising");
    return bank::synthesise(recipe, folder, [&](std::size_t files_done) {
        progress.show(fraction_of(recipe.files.size(), files_done));
    });
}

Result<> pack_showing_progress(std::span<bank::Stem> stems, const Arguments& arguments) {
    Progress progress("Packing");
    const auto show = [&, interrupted = catch_interruptions()](double fraction) {
        progress.show(fraction);
        return interrupted() ? failure("interrupted; nothing was written") : Result<>{};
    };
    return bank::pack(stems, {arguments.output, std::optional<Seconds>(arguments.seconds), show});
}

void print_info(const fs::path& sound, const bank::SoundInfo& info) {
    const auto tenths = [](double level) { return fmt::format("{:.1f}", level); };
    const auto verdict = [](const SeamQuality& seam) { return seam.needs_repair ? "repaired" : "matches"; };
    fmt::print(info_row, info.channels, info.rate, fmt::format("{:.3f}", info.length.count()),
               info.lufs ? tenths(*info.lufs) : "-", info.true_peak ? tenths(info.true_peak->value) : "-",
               info.seam ? verdict(*info.seam) : "-", info.seam ? tenths(info.seam->jump.value) : "-",
               printable(sound.string()));
    if (info.had_bad_samples) {
        warn_of_bad_samples(sound);
    }
}

}  // namespace

Exit synthesise_bank(const Arguments& arguments) {
    Diagnostics diagnostics(arguments.file);
    const bank::Recipe recipe = bank::read_recipe(arguments.file, diagnostics);
    if (!passes(diagnostics)) {
        return Exit::failed;
    }
    const fs::path beside_recipe = fs::path(arguments.file).replace_extension();
    return finish(synthesise_showing_progress(
        recipe, arguments.output.empty() ? beside_recipe : fs::path(arguments.output)));
}

Exit pack_stems(const Arguments& arguments) {
    std::vector<bank::Stem> stems;
    for (const std::string& path : arguments.sounds) {
        finish(bank::Stem::open(path).transform([&](bank::Stem stem) { stems.push_back(std::move(stem)); }));
    }
    if (stems.size() < arguments.sounds.size()) {
        return Exit::failed;
    }
    const auto lines = bank::scene_lines(stems, arguments.output);
    if (const auto packed = lines ? pack_showing_progress(stems, arguments) : failure(lines); !packed) {
        return finish(packed);
    }
    for (const bank::Stem& stem : stems) {
        if (stem.had_bad_samples()) {
            warn_of_bad_samples(stem.path());
        }
    }
    fmt::print("{}", *lines);
    return finish(flush_output());
}

Exit describe_sounds(const Arguments& arguments) {
    std::vector<fs::path> sounds;
    for (const std::string& path : arguments.sounds) {
        std::ranges::move(bank::sounds_at(path), std::back_inserter(sounds));
    }
    fmt::print(info_row, "channels", "rate", "seconds", "LUFS", "dBTP", "seam", "jump", "file");
    Progress progress("Measuring");
    Exit status = Exit::done;
    for (std::size_t i = 0; i < sounds.size(); ++i) {
        const auto info = bank::measure(
            sounds[i], [&](double fraction) { progress.show(fraction_of(sounds.size(), i, fraction)); });
        progress.clear();
        if (info) {
            print_info(sounds[i], *info);
        } else {
            status = finish(failure("cannot measure {}: {}", in_quotes(sounds[i].string()), info.error()));
        }
        if (const auto flushed = flush_output(); !flushed) {
            return finish(flushed);
        }
    }
    return status;
}

}  // namespace roomtone::cli
