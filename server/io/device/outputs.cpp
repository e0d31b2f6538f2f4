#include "io/device/outputs.h"

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <tuple>

#include "core/base/text.h"

namespace roomtone {
namespace {

/// Worst first.
enum class Match : std::uint8_t { none, part, name, host_api, label };

/// Not in the middle of a word: while "default" is away, "sysdefault" would seize the card behind it.
bool has_word_starting(const std::string& text, const std::string& part) {
    for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) {
        if (at == 0 || std::isalpha(static_cast<unsigned char>(text[at - 1])) == 0) {
            return true;
        }
    }
    return false;
}

/// If ALSA's "default" will not open, PortAudio calls any other output the default. A JACK server that
/// runs is likelier to be meant, and may be what holds the card.
int merit_as_default(const Output& output) {
    const bool is_stand_in = output.is_alsa() && output.name != "default";
    return output.is_default && !is_stand_in ? 2 : static_cast<int>(output.host_api.starts_with("JACK"));
}

Match match(const Output& output, const std::string& wanted) {
    const std::string label = folded(output.label());
    if (wanted == label) {
        return Match::label;
    }
    // Ahead of names, since ALSA has a stereo plugin that is called "jack".
    if (wanted == folded(output.host_api.substr(0, output.host_api.find(' ')))) {
        return Match::host_api;
    }
    if (wanted == folded(output.name)) {
        return Match::name;
    }
    return has_word_starting(label, wanted) ? Match::part : Match::none;
}

}  // namespace

std::string Output::label() const {
    return fmt::format("{} ({})", printable(name), host_api);
}

Result<std::size_t> choose_output(std::span<const Output> outputs, std::string_view name) {
    const auto merit = [wanted = folded(name)](const Output& output) {
        return wanted.empty() ? std::tuple(Match::part, merit_as_default(output), output.is_default)
                              : std::tuple(match(output, wanted), 0, output.is_default);
    };
    const auto best = std::ranges::max_element(outputs, {}, merit);
    if (best != outputs.end() && std::get<Match>(merit(*best)) != Match::none) {
        return static_cast<std::size_t>(best - outputs.begin());
    }
    if (name.empty()) {
        return failure("no sound card was found");
    }
    std::string choices;
    for (const Output& output : outputs) {
        choices += fmt::format("\"{}\", ", output.label());
    }
    return failure("there is no output called {} (the choices are {}\"null\")", in_quotes(name), choices);
}

}  // namespace roomtone
