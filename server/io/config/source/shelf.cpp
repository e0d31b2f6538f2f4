#include "io/config/source/shelf.h"

#include <algorithm>

#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/base/text.h"

namespace roomtone::source {

std::optional<Text> Shelf::read(const std::filesystem::path& path, Place named_at) {
    if (given_up_) {
        return std::nullopt;
    }
    const std::filesystem::path key = path.lexically_normal().lexically_proximate(folder_.lexically_normal());
    const auto known = known_.others.find(key);
    auto text = known == known_.others.end() ? read_text(path, limits::scene_bytes) : known->second;
    if (!text) {
        diagnostics_.error(named_at,
                           fmt::format("cannot read {}: {}", in_quotes(path.string()), text.error()),
                           "give the path of a mixer file, a soundscape file or a manifest");
        return std::nullopt;
    }
    known_.others.try_emplace(key, *text);
    bytes_ += text->size();
    if (texts_.size() == limits::source_files || bytes_ > limits::source_bytes) {
        diagnostics_.error(
            named_at,
            fmt::format("Source's files come to more than {} files or {} MiB, which is the limit",
                        limits::source_files, limits::source_bytes / limits::mebibyte),
            "include each file only once");
        give_up();
        return std::nullopt;
    }

    if (!text->contains('\n')) {
        std::ranges::replace(*text, '\r', '\n');
    }
    std::string_view bytes = texts_.emplace_back(std::move(*text));
    bytes.remove_prefix(bytes.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
    const std::uint32_t file = diagnostics_.add_file(printable(path.string()), std::string(bytes));
    // Some tools leave the end of a C string at the end of the file.
    bytes = bytes.substr(0, bytes.find_last_not_of('\0') + 1);
    if (bytes.contains('\0') || bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        diagnostics_.error({.line = 1, .file = file}, "this is UTF-16, or is not text", "save it as UTF-8");
        return std::nullopt;
    }
    if (Tokens first({bytes, file}, Tokens::Quotes::span_lines);
        first.take().text == "<!--" && first.peek().text == "kv3") {
        diagnostics_.error({.line = 1, .file = file},
                           "this is Source 2's KV3 format, which Roomtone does not read",
                           "use a file in Source 1's format, or tables in the scene");
        return std::nullopt;
    }
    return Text{bytes, file};
}

}  // namespace roomtone::source
