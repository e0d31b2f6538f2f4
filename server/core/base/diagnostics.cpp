#include "core/base/diagnostics.h"

#include <algorithm>
#include <tuple>

#include <fmt/core.h>

#include "core/base/unicode.h"

namespace roomtone {
namespace {

std::vector<std::string_view> split_lines(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find('\n'), text.size() - 1);
        lines.push_back(text.substr(0, end + 1));
        text.remove_prefix(end + 1);
    }
    return lines;
}

std::string excerpt(std::string_view line, Place place) {
    constexpr std::size_t widest = 200;
    if (line.size() > widest || place.column == 0) {
        return {};
    }
    std::string shown = as_utf8(std::string(line.substr(0, line.find_last_not_of("\r\n") + 1)));
    std::ranges::replace_if(shown, [](unsigned char letter) { return letter < ' ' || letter == 0x7F; }, ' ');
    return fmt::format("{:5} | {}\n      | {}{}\n", place.line, shown, std::string(place.column - 1, ' '),
                       std::string(std::max(place.width, 1U), '^'));
}

}  // namespace

void Diagnostics::error(Place place, std::string message, std::string cure) {
    add(Severity::error, place, std::move(message), std::move(cure));
}

void Diagnostics::warning(Place place, std::string message, std::string cure) {
    add(Severity::warning, place, std::move(message), std::move(cure));
}

void Diagnostics::add(Severity severity, Place place, std::string message, std::string cure) {
    if ((severity == Severity::error ? errors_ : warnings_)++ < most_kept) {
        all_.push_back({severity, place, std::move(message), std::move(cure)});
    }
}

std::uint32_t Diagnostics::add_file(std::string name, std::string text) {
    if (name == files_.front().name) {
        set_text(std::move(text));
        return 0;
    }
    files_.push_back({std::move(name), std::move(text)});
    return static_cast<std::uint32_t>(files_.size() - 1);
}

std::vector<Diagnostic> Diagnostics::sorted() const {
    std::vector<Diagnostic> result = all_;
    std::ranges::sort(result, {}, [](const Diagnostic& each) {
        return std::tie(each.place.file, each.place, each.message);
    });
    if (count() > all_.size()) {
        result.push_back(
            {.severity = Severity::warning,
             .message = fmt::format("{} further messages are not shown", count() - all_.size())});
    }
    return result;
}

std::string Diagnostics::describe() const {
    std::vector<std::vector<std::string_view>> lines_by_file(files_.size());
    std::string out;
    for (const auto& [severity, place, message, cure] : sorted()) {
        std::vector<std::string_view>& lines = lines_by_file[place.file];
        if (lines.empty()) {
            lines = split_lines(files_[place.file].text);
        }
        out += file(place);
        for (const std::uint32_t number : {place.line, place.column}) {
            out += number > 0 ? fmt::format(":{}", number) : "";
        }
        out += fmt::format(": {}: {}\n", name_of(severity), message);
        if (place.line > 0 && place.line <= lines.size()) {
            out += excerpt(lines[place.line - 1], place);
        }
        out += cure.empty() ? "" : fmt::format("  cure: {}\n", cure);
    }
    return out;
}

}  // namespace roomtone
