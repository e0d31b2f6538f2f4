#include "io/config/table_reader.h"

#include <algorithm>

#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "io/config/key_depth.h"

namespace roomtone {
namespace {

/// The cure for a syntax error, from what the parser said of it.
std::string syntax_cure(std::string_view description) {
    const auto mentions = [&](std::string_view words) { return description.contains(words); };
    if (mentions("escape sequence") || mentions("unicode scalar")) {
        return "write paths with / in place of \\, or in single quotes";
    }
    if (mentions("utf-8")) {
        return "save the file as UTF-8";
    }
    if (mentions("after '\\r'")) {
        return "save the file with LF or CRLF at the ends of its lines";
    }
    if (mentions("expected space or tab")) {
        return "type a plain space in place of this one, which may have come from a web page";
    }
    if (mentions("redefine")) {
        return "remove or rename one of the two";
    }
    if (mentions("inline table")) {
        return "keep each { ... } on one line, with commas between its entries and none after the last";
    }
    return "text goes in straight quotes, and numbers are written as 0.5, with no unit";
}

}  // namespace

std::optional<toml::table> read_toml(const std::filesystem::path& path, std::optional<std::string>& text,
                                     Diagnostics& diagnostics) {
    if (!text) {
        auto read = read_text(path, limits::scene_bytes);
        if (!read) {
            diagnostics.error({}, read.error(), "give the path of a TOML file");
            return std::nullopt;
        }
        text = std::move(*read);
    }
    diagnostics.set_text(*text);
    if (const auto fault = find_too_deep_key(*text)) {
        diagnostics.error(fault->place, fault->message, fault->cure);
        return std::nullopt;
    }
    try {
        return toml::parse(*text);
    } catch (const toml::parse_error& error) {
        diagnostics.error(place_of(error.source()), std::string(error.description()),
                          syntax_cure(error.description()));
        return std::nullopt;
    }
}

Place place_of(const toml::source_region& region) noexcept {
    const bool one_line = region.begin.line == region.end.line && region.end.column > region.begin.column;
    return {region.begin.line, region.begin.column, one_line ? region.end.column - region.begin.column : 1};
}

std::vector<Entry> entries_of(const toml::table& table) {
    std::vector<Entry> entries;
    for (const auto& [key, node] : table) {
        entries.push_back({std::string(key.str()), place_of(key.source()), &node});
    }
    std::ranges::sort(entries, {}, &Entry::place);
    return entries;
}

std::vector<Entry> dotted_entries_of(const toml::table& table) {
    std::vector<Entry> entries;
    for (const Entry& entry : entries_of(table)) {
        const toml::table* const nested = entry.node->as_table();
        if (!nested || nested->empty()) {
            entries.push_back(entry);
            continue;
        }
        for (Entry& inner : dotted_entries_of(*nested)) {
            inner.name.insert(0, entry.name + '.');
            entries.push_back(std::move(inner));
        }
    }
    return entries;
}

TableReader::TableReader(const toml::table& table, std::string path, Place place, Diagnostics& diagnostics)
    : table_(&table), path_(std::move(path)), place_(place), diagnostics_(&diagnostics) {}

std::string TableReader::path_of(std::string_view key) const {
    return fmt::format("{}{}{}", path_, path_.empty() ? "" : ".", printable(key));
}

Place TableReader::place(std::string_view key) const {
    const toml::node* const node = table_->get(key);
    return node ? place_of(*node) : place_;
}

void TableReader::accept(std::string_view key) {
    if (!std::ranges::contains(known_keys_, key)) {
        known_keys_.push_back(key);
    }
}

const toml::node* TableReader::find(std::string_view key) {
    accept(key);
    return table_->get(key);
}

const toml::node* TableReader::require(std::string_view key, std::string_view example) {
    const toml::node* const node = find(key);
    if (!node) {
        diagnostics_->error(place_, fmt::format("{} has no {}", path_, key),
                            fmt::format("add one, such as {} = {}", key, example));
    }
    return node;
}

std::optional<std::string> TableReader::text(std::string_view key) {
    const toml::node* const node = find(key);
    if (node && !node->is_string()) {
        diagnostics_->error(place_of(*node), fmt::format("{} must be text", path_of(key)),
                            "write one name, in quotes");
    }
    return node ? node->value_exact<std::string>() : std::nullopt;
}

std::optional<std::string> TableReader::required_text(std::string_view key, std::string_view example) {
    auto value = find(key) || require(key, in_quotes(example)) ? text(key) : std::nullopt;
    if (value && value->empty()) {
        diagnostics_->error(place(key), fmt::format("{} is empty", path_of(key)),
                            fmt::format("fill it in, such as {}", in_quotes(example)));
        return std::nullopt;
    }
    return value;
}

std::optional<bool> TableReader::flag(std::string_view key) {
    const toml::node* const node = find(key);
    if (node && !node->is_boolean()) {
        diagnostics_->error(place_of(*node), fmt::format("{} must be true or false", path_of(key)),
                            "write one of them, with no quotes");
    }
    return node ? node->value_exact<bool>() : std::nullopt;
}

std::vector<Entry> TableReader::texts(std::string_view key) {
    std::vector<Entry> entries;
    const auto add = [&](const toml::node& item) {
        if (item.is_string()) {
            entries.push_back({item.as_string()->get(), place_of(item), &item});
        } else {
            diagnostics_->error(place_of(item),
                                fmt::format("{} must be text, or a list of texts", path_of(key)),
                                "write each in quotes");
        }
    };
    if (const toml::node* const node = find(key); node && node->is_array()) {
        for (const toml::node& item : *node->as_array()) {
            add(item);
        }
    } else if (node) {
        add(*node);
    }
    return entries;
}

std::optional<std::size_t> TableReader::choice(std::string_view key,
                                               std::span<const std::string_view> choices) {
    const auto value = text(key);
    if (!value) {
        return std::nullopt;
    }
    const auto found = std::ranges::find(choices, *value);
    if (found == choices.end()) {
        diagnostics_->error(place(key), fmt::format("{} cannot be {}", path_of(key), in_quotes(*value)),
                            suggest(*value, choices));
        return std::nullopt;
    }
    return found - choices.begin();
}

std::optional<TableReader> TableReader::table(std::string_view key) {
    const toml::node* const node = find(key);
    if (node && node->is_table()) {
        return TableReader(*node->as_table(), path_of(key), place_of(*node), *diagnostics_);
    }
    if (node) {
        diagnostics_->error(place_of(*node), fmt::format("{} must be a table", path_of(key)),
                            fmt::format("write it under [{}], or as {} = {{ ... }}", path_of(key), key));
    }
    return std::nullopt;
}

std::vector<std::pair<std::string, TableReader>> TableReader::named_tables(std::string_view key) {
    const toml::node* const node = find(key);
    const std::string cure = fmt::format("begin each {0} with a line [{0}.NAME]", key);
    std::vector<std::pair<std::string, TableReader>> tables;
    if (node && !node->is_table()) {
        diagnostics_->error(place_of(*node), fmt::format("this {} has no name", key), cure);
    }
    for (const Entry& entry :
         node && node->is_table() ? entries_of(*node->as_table()) : std::vector<Entry>{}) {
        const std::string path = fmt::format("{}.{}", path_of(key), printable(entry.name));
        if (!entry.node->is_table()) {
            diagnostics_->error(entry.place, fmt::format("{} belongs to no {}", in_quotes(entry.name), key),
                                cure);
        } else if (entry.name.empty() || entry.name.contains('.')) {
            diagnostics_->error(entry.place, fmt::format("{} cannot be a name", in_quotes(entry.name)),
                                "use one with no dot in it");
        } else {
            tables.emplace_back(entry.name,
                                TableReader(*entry.node->as_table(), path, entry.place, *diagnostics_));
        }
    }
    return tables;
}

std::vector<TableReader> TableReader::table_list(std::string_view key) {
    const toml::node* const node = find(key);
    std::vector<TableReader> tables;
    if (node && node->is_array_of_tables()) {
        for (const toml::node& item : *node->as_array()) {
            tables.emplace_back(*item.as_table(), fmt::format("{}[{}]", path_of(key), tables.size() + 1),
                                place_of(item), *diagnostics_);
        }
    } else if (node) {
        diagnostics_->error(place_of(*node),
                            fmt::format("{} must be a list of one or more tables", path_of(key)),
                            fmt::format("begin each with a line [[{}]]", path_of(key)));
    }
    return tables;
}

std::vector<Entry> TableReader::other_entries() const {
    const auto is_known = [&](std::string_view key) { return std::ranges::contains(known_keys_, key); };
    // NOLINTNEXTLINE(modernize-use-ranges): a toml++ table is not a std::ranges range.
    if (std::all_of(table_->begin(), table_->end(), [&](const auto& each) { return is_known(each.first); })) {
        return {};
    }
    std::vector<Entry> entries = entries_of(*table_);
    std::erase_if(entries, [&](const Entry& entry) { return is_known(entry.name); });
    return entries;
}

void TableReader::reject_unknown_keys() const {
    for (const Entry& entry : other_entries()) {
        diagnostics_->error(
            entry.place,
            fmt::format("unknown key {}{}{}", in_quotes(entry.name), path_.empty() ? "" : " in ", path_),
            suggest(entry.name, known_keys_));
    }
}

}  // namespace roomtone
