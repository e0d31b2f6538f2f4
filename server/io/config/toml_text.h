#pragma once

#include <optional>
#include <span>

#include <toml++/toml.h>

#include "io/config/key_path.h"

namespace roomtone {

/// A TOML file's text, with its parse. toml++ keeps neither comments nor order, so a change is made by
/// splicing the text, and leaves every other byte as it was.
class TomlText {
public:
    /// `root` must be the parse of `text`.
    TomlText(std::string text, toml::table root);

    [[nodiscard]] static Result<TomlText> parse(std::string text);
    /// As a value in TOML. What is not one already is taken for text.
    [[nodiscard]] static std::string value_from(std::string_view typed);

    [[nodiscard]] const std::string& text() const noexcept { return text_; }
    [[nodiscard]] const toml::table& root() const noexcept { return root_; }

    /// A table of a list is also known by its `name`. Null if there is nothing there.
    [[nodiscard]] const toml::node* find(const KeyPath& path) const;
    /// As it is written; a table that is spread over lines, as it would be on one.
    [[nodiscard]] std::optional<std::string> value_at(const KeyPath& path) const;

    /// `value` must be one whole value. With none, the key is taken out.
    [[nodiscard]] Result<TomlText> with(const KeyPath& path, const std::optional<std::string>& value) const;

    /// What takes the place of some of the text.
    struct Splice {
        std::size_t start = 0;
        std::size_t end = 0;
        std::string text;
    };
    /// Only for a value that is written in one piece, or whose key would follow another in its table.
    [[nodiscard]] std::optional<Splice> plain_splice(const KeyPath& path, const std::string& value) const;
    /// Parses once for all of them. Fails if two overlap.
    [[nodiscard]] Result<TomlText> spliced(std::span<const Splice> splices) const;

private:
    /// How far a path leads.
    struct Reach {
        const toml::node* node = nullptr;
        const toml::key* key = nullptr;  ///< Null in a list.
        std::size_t steps = 0;
    };

    /// A key and its value, as offsets in the text.
    struct Statement {
        /// Of each part of a dotted key.
        std::vector<std::size_t> key_starts;
        std::size_t end = 0;
        bool in_braces = false;
    };

    [[nodiscard]] Reach follow(const KeyPath& path) const;
    [[nodiscard]] std::string written(const toml::node& node) const;
    [[nodiscard]] std::size_t offset_of(toml::source_position position) const;
    [[nodiscard]] Statement statement_of(const toml::key& key, const toml::node& value) const;
    /// The last one that adds to `table` itself, with only those parts of its key that lead there.
    void find_last_in(const toml::table& table, std::size_t depth, std::optional<Statement>& last) const;

    [[nodiscard]] Result<TomlText> spliced(std::size_t start, std::size_t end, std::string_view text) const;
    [[nodiscard]] Splice on_next_line(std::size_t offset, const std::string& line) const;
    [[nodiscard]] std::optional<Splice> after_last_in(const toml::table& table,
                                                      const std::string& entry) const;
    [[nodiscard]] Result<TomlText> added(const KeyPath& path, const Reach& reach,
                                         const std::string& value) const;
    [[nodiscard]] Result<TomlText> without(const KeyPath& path) const;
    [[nodiscard]] Result<TomlText> merged(const KeyPath& path, const std::string& value) const;

    std::string text_;
    toml::table root_;
    std::vector<std::size_t> line_starts_;
};

}  // namespace roomtone
