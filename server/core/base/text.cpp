#include "core/base/text.h"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>
#include <vector>

#include <fmt/compile.h>

#include "core/base/unicode.h"

namespace roomtone {
namespace {

/// Gives `enough` as soon as it is clear that the distance is at least that.
std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t enough) {
    const std::size_t head = std::ranges::mismatch(a, b).in1 - a.begin();
    a.remove_prefix(head);
    b.remove_prefix(head);
    while (!a.empty() && !b.empty() && a.back() == b.back()) {
        a.remove_suffix(1);
        b.remove_suffix(1);
    }
    std::vector<std::size_t> row(b.size() + 1);
    std::ranges::iota(row, 0);
    for (const unsigned char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const bool same = std::tolower(letter) == std::tolower(static_cast<unsigned char>(b[i - 1]));
            diagonal =
                std::exchange(row[i], std::min({row[i] + 1, row[i - 1] + 1, diagonal + (same ? 0 : 1)}));
        }
        if (std::ranges::min(row) >= enough) {
            return enough;
        }
    }
    return row.back();
}

}  // namespace

std::string in_quotes(std::string_view text) {
    // Compiled here, as Debian's spdlog exports an older copy of this code, which aborts on cut-off UTF-8.
    // Compiled straight into a string, fmt 9 would leave no room for the escapes.
    fmt::memory_buffer quoted;
    fmt::format_to(fmt::appender(quoted), FMT_COMPILE("{:?}"), text);
    return fmt::to_string(quoted);
}

std::string printable(std::string_view text) {
    const std::string quoted = in_quotes(text);
    return quoted.substr(1, quoted.size() - 2);
}

std::string folded(std::string_view text) {
    std::string result(text);
    if (std::ranges::any_of(text, [](unsigned char letter) { return letter > 0x7F; })) {
        result = caseless(text).value_or(result);
    }
    for (char& letter : result) {
        letter = letter == '\\' ? '/' : static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
    return result;
}

std::optional<std::string_view> nearest_word(std::string_view word,
                                             std::span<const std::string_view> candidates) {
    std::optional<std::string_view> nearest;
    std::size_t best = std::min(word.size(), 3 + std::min<std::size_t>(word.size() / 8, 4));
    for (const std::string_view candidate : candidates) {
        // "gain" for "gain_db" is as likely a slip as one wrong letter.
        const bool shortened = word.size() >= 3 && candidate.starts_with(word);
        if (!shortened &&
            std::max(word.size(), candidate.size()) - std::min(word.size(), candidate.size()) >= best) {
            continue;
        }
        const std::size_t distance = shortened ? 1 : edit_distance(word, candidate, best);
        if (distance < best) {
            best = distance;
            nearest = candidate;
        }
    }
    return nearest;
}

std::string suggest(std::string_view word, std::span<const std::string_view> candidates) {
    if (const auto nearest = nearest_word(word, candidates)) {
        return fmt::format("did you mean {}?", in_quotes(*nearest));
    }
    constexpr std::size_t most_listed = 24;
    return fmt::format("use one of: {}{}",
                       fmt::join(candidates.first(std::min(candidates.size(), most_listed)), ", "),
                       candidates.size() > most_listed ? ", ..." : "");
}

}  // namespace roomtone
