#include "io/wire/script.h"

#include <algorithm>
#include <fstream>
#include <sstream>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/limits.h"
#include "io/wire/json.h"
#include "roomtone/v1/roomtone.pb.h"

namespace roomtone::wire {
namespace {

constexpr std::size_t most_errors = 20;
constexpr const char* line_form =
    R"(each line is one whole message, such as {"at": 1.5, "snapshot": {"height": 2}})";

bool is_blank_or_comment(std::string_view line) {
    line.remove_prefix(std::min(line.find_first_not_of(" \t\r"), line.size()));
    return line.empty() || line.starts_with('#') || line.starts_with("//");
}

std::vector<ScriptLine> read_lines(std::istream& file, std::size_t size, std::uint32_t file_number,
                                   Diagnostics& diagnostics) {
    const std::size_t before = diagnostics.count();
    std::vector<ScriptLine> script;
    std::vector<char> buffer(std::min(size, limits::script_line_bytes) + 2);
    v1::ClientMessage message;
    Place place{.line = 1, .file = file_number};
    for (; file.getline(buffer.data(), std::ssize(buffer)); ++place.line) {
        std::string_view line(buffer.data(), file.gcount() - (file.eof() ? 0 : 1));
        line.remove_prefix(line.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
        if (line.contains('\0')) {
            diagnostics.error(place, "this is not UTF-8 text", "save the script as UTF-8");
            return {};
        }
        if (is_blank_or_comment(line)) {
            continue;
        }
        if (const auto parsed = from_json(line, message); !parsed) {
            diagnostics.error(place, parsed.error(), line_form);
        } else if (message.at() >= 0 && message.at() <= limits::script_seconds) {
            script.push_back({Seconds{message.at()}, place.line, message.SerializeAsString()});
        } else {
            diagnostics.error(place, fmt::format("at cannot be {}", message.at()),
                              fmt::format("use seconds from 0 to {}", limits::script_seconds));
        }
        if (diagnostics.count() == before + most_errors) {
            diagnostics.warning(place, "the rest of the script was not read", "");
            return {};
        }
    }
    if (!file.eof()) {
        diagnostics.error(place,
                          fmt::format("this line is over the limit of {} MiB",
                                      limits::script_line_bytes / limits::mebibyte),
                          line_form);
    }
    std::ranges::sort(script, {}, [](const ScriptLine& line) { return std::pair(line.at, line.number); });
    return script;
}

}  // namespace

std::vector<ScriptLine> read_script(const std::filesystem::path& path, Diagnostics& diagnostics) {
    const auto size = regular_file_size(path);
    std::ifstream file(size ? path : "", std::ios::binary);
    if (!file) {
        diagnostics.error({}, size ? "it cannot be read" : size.error(), "give the path of a script");
        return {};
    }
    return read_lines(file, *size, 0, diagnostics);
}

std::vector<ScriptLine> read_script_text(const std::string& text, std::uint32_t file,
                                         Diagnostics& diagnostics) {
    std::istringstream lines(text);
    return read_lines(lines, text.size(), file, diagnostics);
}

}  // namespace roomtone::wire
