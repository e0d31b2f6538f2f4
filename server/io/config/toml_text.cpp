#include "io/config/toml_text.h"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "io/config/key_depth.h"
#include "io/config/table_reader.h"

namespace roomtone {
namespace {

constexpr std::string_view blanks = " \t";

/// It has no text of its own, but headers or dotted keys on any number of lines.
bool is_spread(const toml::node& node) {
    const toml::node& first = node.is_array_of_tables() ? node.as_array()->front() : node;
    return first.is_table() && !first.as_table()->is_inline();
}

KeyPath joined(KeyPath path, std::string_view key) {
    path.emplace_back(std::string(key));
    return path;
}

/// Nothing, if a step is a place in a list.
std::optional<std::string> dotted(std::span<const PathStep> steps) {
    std::string text;
    for (const PathStep& step : steps) {
        if (!std::holds_alternative<std::string>(step)) {
            return std::nullopt;
        }
        text.append(text.empty() ? "" : ".").append(toml_key(std::get<std::string>(step)));
    }
    return text;
}

const toml::node* item_of(const toml::array& list, const PathStep& step) {
    if (const auto* const place = std::get_if<std::size_t>(&step)) {
        return list.get(*place);
    }
    // NOLINTNEXTLINE(modernize-use-ranges): toml++'s iterators are not a range's.
    const auto named = std::find_if(list.begin(), list.end(), [&](const toml::node& item) {
        return toml::node_view(item)["name"].value<std::string>() == std::get<std::string>(step);
    });
    return named == list.end() ? nullptr : &*named;
}

}  // namespace

TomlText::TomlText(std::string text, toml::table root) : text_(std::move(text)), root_(std::move(root)) {
    line_starts_.push_back(text_.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
    for (std::size_t end = text_.find('\n'); end != std::string::npos; end = text_.find('\n', end + 1)) {
        line_starts_.push_back(end + 1);
    }
}

Result<TomlText> TomlText::parse(std::string text) {
    if (const auto fault = find_too_deep_key(text)) {
        return failure("{}", fault->message);
    }
    try {
        toml::table root = toml::parse(text);
        return TomlText(std::move(text), std::move(root));
    } catch (const toml::parse_error& error) {
        return failure("{}", error.description());
    }
}

std::string TomlText::value_from(std::string_view typed) {
    // TOML wants a digit before the point, and people do not type one.
    const std::size_t sign = typed.starts_with('-') ? 1 : 0;
    const auto parsed =
        parse(fmt::format("value = {}{}{}", typed.substr(0, sign),
                          typed.substr(sign).starts_with('.') ? "0" : "", typed.substr(sign)));
    return parsed && parsed->root_.size() == 1 ? *parsed->value_at({"value"}) : toml_string(typed);
}

TomlText::Reach TomlText::follow(const KeyPath& path) const {
    Reach reach{.node = &root_};
    while (reach.steps < path.size()) {
        Reach next;
        if (const toml::array* const list = reach.node->as_array()) {
            next = {item_of(*list, path[reach.steps]), nullptr, reach.steps + 1};
        } else if (const toml::table* const table = reach.node->as_table()) {
            // The name of a signal has dots, and may be written as one key or as several.
            std::string name;
            for (std::size_t i = reach.steps; i < path.size() && std::holds_alternative<std::string>(path[i]);
                 ++i) {
                name.append(name.empty() ? "" : ".").append(std::get<std::string>(path[i]));
                if (const auto entry = table->find(name); entry != table->end()) {
                    next = {&entry->second, &entry->first, i + 1};
                }
            }
        }
        if (!next.node) {
            break;
        }
        reach = next;
    }
    return reach;
}

const toml::node* TomlText::find(const KeyPath& path) const {
    const Reach reach = follow(path);
    return reach.steps == path.size() ? reach.node : nullptr;
}

std::optional<std::string> TomlText::value_at(const KeyPath& path) const {
    const toml::node* const node = find(path);
    return node ? std::optional(written(*node)) : std::nullopt;
}

std::string TomlText::written(const toml::node& node) const {
    if (!is_spread(node)) {
        const std::size_t start = offset_of(node.source().begin);
        return text_.substr(start, offset_of(node.source().end) - start);
    }
    std::vector<std::string> parts;
    if (const toml::array* const list = node.as_array()) {
        for (const toml::node& item : *list) {
            parts.push_back(written(item));
        }
        return fmt::format("[{}]", fmt::join(parts, ", "));
    }
    for (const Entry& entry : entries_of(*node.as_table())) {
        parts.push_back(fmt::format("{} = {}", toml_key(entry.name), written(*entry.node)));
    }
    return fmt::format("{{ {} }}", fmt::join(parts, ", "));
}

std::size_t TomlText::offset_of(toml::source_position position) const {
    // Columns count code points.
    std::size_t offset = line_starts_.at(position.line - 1);
    for (std::size_t column = 1; column < position.column && offset < text_.size(); ++column) {
        ++offset;
        while (offset < text_.size() && (text_[offset] & 0xC0) == 0x80) {
            ++offset;
        }
    }
    return offset;
}

TomlText::Statement TomlText::statement_of(const toml::key& key, const toml::node& value) const {
    Statement statement{{offset_of(key.source().begin)}, offset_of(value.source().end)};
    const auto before = [&](std::size_t offset) {
        return offset == 0 ? std::string::npos : text_.find_last_not_of(blanks, offset - 1);
    };
    std::size_t at = before(statement.key_starts.front());
    for (; at != std::string::npos && text_[at] == '.'; at = before(statement.key_starts.front())) {
        at = before(at);
        if (const char quote = text_[at]; quote == '"' || quote == '\'') {
            do {
                at = text_.rfind(quote, at - 1);
            } while (quote == '"' && at > 0 && text_[at - 1] == '\\');
        } else {
            at = std::max(text_.find_last_of(" \t\n.,{", at) + 1, line_starts_.front());
        }
        statement.key_starts.insert(statement.key_starts.begin(), at);
    }
    statement.in_braces = at != std::string::npos && (text_[at] == '{' || text_[at] == ',');
    return statement;
}

void TomlText::find_last_in(const toml::table& table, std::size_t depth,
                            std::optional<Statement>& last) const {
    for (const auto& [key, node] : table) {
        if (is_spread(node)) {
            if (node.is_table()) {
                find_last_in(*node.as_table(), depth + 1, last);
            }
        } else if (Statement statement = statement_of(key, node);
                   statement.key_starts.size() > depth && (!last || statement.end > last->end)) {
            statement.key_starts.resize(statement.key_starts.size() - depth);
            last = std::move(statement);
        }
    }
}

Result<TomlText> TomlText::spliced(std::span<const Splice> splices) const {
    std::multimap<std::size_t, const Splice*> in_order;
    for (const Splice& splice : splices) {
        in_order.emplace(splice.start, &splice);
    }
    const bool has_crlf = text_.contains("\r\n");
    std::string text;
    std::size_t copied = 0;
    for (const auto& [start, splice] : in_order) {
        if (start < copied) {
            return failure("two changes overlap");
        }
        text.append(text_, copied, start - copied);
        for (const char letter : splice->text) {
            text += letter == '\n' && has_crlf && !text.ends_with('\r') ? "\r\n" : std::string(1, letter);
        }
        copied = splice->end;
    }
    return parse(text.append(text_, copied));
}

Result<TomlText> TomlText::spliced(std::size_t start, std::size_t end, std::string_view text) const {
    return spliced(std::array{Splice{start, end, std::string(text)}});
}

std::optional<TomlText::Splice> TomlText::plain_splice(const KeyPath& path, const std::string& value) const {
    const Reach reach = follow(path);
    if (reach.steps == path.size() && !is_spread(*reach.node)) {
        return Splice{offset_of(reach.node->source().begin), offset_of(reach.node->source().end), value};
    }
    const auto key = reach.steps + 1 == path.size() ? dotted({&path.back(), 1}) : std::nullopt;
    return key && reach.node->is_table() ? after_last_in(*reach.node->as_table(), *key + " = " + value)
                                         : std::nullopt;
}

TomlText::Splice TomlText::on_next_line(std::size_t offset, const std::string& line) const {
    const std::size_t end = std::min(text_.find_first_of("\r\n", offset), text_.size());
    return {end, end, '\n' + line};
}

std::optional<TomlText::Splice> TomlText::after_last_in(const toml::table& table,
                                                        const std::string& entry) const {
    std::optional<Statement> last;
    find_last_in(table, 0, last);
    if (!last) {
        return std::nullopt;
    }
    // Its neighbour's indent, and the start of its dotted key.
    const std::size_t start =
        last->in_braces ? last->key_starts.front()
                        : *std::prev(std::ranges::upper_bound(line_starts_, last->key_starts.front()));
    const std::string lead = text_.substr(start, last->key_starts.back() - start);
    return last->in_braces ? Splice{last->end, last->end, ", " + lead + entry}
                           : on_next_line(last->end, lead + entry);
}

Result<TomlText> TomlText::with(const KeyPath& path, const std::optional<std::string>& value) const {
    if (const auto splice = value ? plain_splice(path, *value) : std::nullopt) {
        return spliced(std::array{*splice});
    }
    const Reach reach = follow(path);
    if (reach.steps < path.size()) {
        return value ? added(path, reach, *value) : parse(text_);
    }
    if (!value) {
        return without(path);
    }
    return reach.node->is_table() && value->starts_with('{')
               ? merged(path, *value)
               : without(path).and_then([&](const TomlText& rest) { return rest.with(path, value); });
}

Result<TomlText> TomlText::added(const KeyPath& path, const Reach& reach, const std::string& value) const {
    const auto key = dotted(std::span(path).subspan(reach.steps));
    if (!reach.node->is_table() || !key) {
        return failure("the scene has nothing that could hold it");
    }
    const toml::table& table = *reach.node->as_table();
    const std::string entry = fmt::format("{} = {}", *key, value);
    if (const auto splice = reach.steps > 0 ? after_last_in(table, entry) : std::nullopt) {
        return spliced(std::array{*splice});
    }
    if (table.is_inline()) {
        return spliced(offset_of(table.source().begin), offset_of(table.source().end), "{ " + entry + " }");
    }
    if (reach.steps > 0) {
        // Its header may be that of a table inside it, which would put the key in the wrong place.
        if (auto under_header = spliced(std::array{on_next_line(offset_of(table.source().begin), entry)});
            under_header && under_header->find(path) != nullptr) {
            return under_header;
        }
    }
    if (path.size() == 1) {
        return spliced(line_starts_.front(), line_starts_.front(), entry + '\n');
    }
    const auto header = dotted(std::span(path).first(path.size() - 1));
    return spliced(text_.size(), text_.size(),
                   fmt::format("{}\n[{}]\n{} = {}\n", text_.empty() || text_.ends_with('\n') ? "" : "\n",
                               header.value_or(""), *dotted({&path.back(), 1}), value));
}

Result<TomlText> TomlText::without(const KeyPath& path) const {
    const Reach reach = follow(path);
    const toml::table* const table = is_spread(*reach.node) ? reach.node->as_table() : nullptr;
    if (!reach.key || (is_spread(*reach.node) && !table)) {
        return failure("a list of tables, or an item of a list, can only be taken out in the file");
    }
    if (table && !table->empty()) {
        return without(joined(path, table->begin()->first)).and_then([&](const TomlText& rest) {
            return rest.with(path, std::nullopt);
        });
    }

    const Statement statement =
        table ? Statement{{offset_of(table->source().begin)}, offset_of(table->source().end)}
              : statement_of(*reach.key, *reach.node);
    const std::size_t start = statement.key_starts.front();
    const std::size_t next = std::min(text_.find_first_not_of(blanks, statement.end), text_.size());
    if (statement.in_braces) {
        const std::size_t previous = text_.find_last_not_of(blanks, start - 1);
        return text_[next] == ',' ? spliced(start, text_.find_first_not_of(blanks, next + 1), "")
                                  : spliced(text_[previous] == ',' ? previous : start, statement.end, "");
    }
    if (text_[next] == '#') {
        return spliced(start, next, "");
    }
    return spliced(*std::prev(std::ranges::upper_bound(line_starts_, start)),
                   std::min(text_.find('\n', next), text_.size() - 1) + 1, "");
}

Result<TomlText> TomlText::merged(const KeyPath& path, const std::string& value) const {
    const TomlText wanted = *parse("value = " + value);
    const toml::table& entries = *wanted.find({"value"})->as_table();
    const auto under = [](KeyPath start, const std::string& name) {
        start.append_range(parse_key_path(name).value_or(KeyPath{name}));
        return start;
    };
    Result<TomlText> result = parse(text_);
    const auto set = [&](const std::string& name, const std::optional<std::string>& to) {
        result = result.and_then([&](const TomlText& so_far) { return so_far.with(under(path, name), to); });
    };
    // Keys are added before any is taken out, so that the table is never left with none.
    for (const Entry& entry : dotted_entries_of(entries)) {
        if (value_at(under(path, entry.name)) != wanted.written(*entry.node)) {
            set(entry.name, wanted.written(*entry.node));
        }
    }
    for (const Entry& old : dotted_entries_of(*find(path)->as_table())) {
        if (wanted.find(under({"value"}, old.name)) == nullptr) {
            set(old.name, std::nullopt);
        }
    }
    return result;
}

}  // namespace roomtone
