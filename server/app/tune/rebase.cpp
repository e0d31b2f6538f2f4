#include "app/tune/rebase.h"

#include "io/config/toml_text.h"

namespace roomtone::edits {
namespace {

std::string plainly(const toml::node& node) {
    std::string text;
    if (const toml::table* const table = node.as_table()) {
        for (const auto& [key, value] : *table) {
            text += fmt::format("{}={{{}}}", key.str(), plainly(value));
        }
    } else if (const toml::array* const list = node.as_array()) {
        for (const toml::node& item : *list) {
            text += fmt::format("[{}]", plainly(item));
        }
    } else if (node.is_boolean()) {
        text = fmt::format("{}", node.as_boolean()->get());
    } else {
        text =
            node.is_string() ? toml_string(node.as_string()->get()) : fmt::format("{}", node.value_or(0.0));
    }
    return text;
}

/// The same for every way of writing one value, since editors reformat files. Empty for none.
std::string meaning_of(const std::optional<std::string>& value) {
    const auto parsed = TomlText::parse(fmt::format("value = {}", value.value_or("")));
    return parsed ? plainly(parsed->root()) : "";
}

std::string meaning_at(const std::string& path, const Draft& draft) {
    return meaning_of(draft.value_at(path).value_or(std::nullopt));
}

/// An item of a list is known only by its place, which changes if the file gains or loses another.
/// Nothing, if it cannot be told where the item has gone.
std::optional<std::string> followed(const std::string& path, const Draft& old, const Draft& file) {
    const std::size_t start = path.find('[');
    const std::size_t end = path.find(']', start);
    if (end == std::string::npos) {
        return path;
    }
    const auto items_in = [&](const Draft& draft) {
        std::vector<std::string> items;
        do {
            items.push_back(
                meaning_at(fmt::format("{}[{}]", path.substr(0, start), items.size() + 1), draft));
        } while (!items.back().empty());
        return items;
    };
    const std::string item = meaning_at(path.substr(0, end + 1), old);
    if (item == meaning_at(path.substr(0, end + 1), file)) {
        return path;
    }
    const std::vector<std::string> items = items_in(file);
    if (const auto moved = std::ranges::find(items, item); moved != items.end() && !item.empty()) {
        return fmt::format("{}[{}{}", path.substr(0, start), moved - items.begin() + 1, path.substr(end));
    }
    return items.size() == items_in(old).size() ? std::optional(path) : std::nullopt;
}

/// By halves, since each try parses the whole scene, and may build it.
void add_those_that_fit(Draft& draft, std::span<const Tweak> tweaks, const Fits& fits,
                        std::vector<std::string>& warnings) {
    if (auto next = draft.with_all(tweaks); next && fits(*next)) {
        draft = std::move(*next);
    } else if (tweaks.size() > 1) {
        add_those_that_fit(draft, tweaks.first(tweaks.size() / 2), fits, warnings);
        add_those_that_fit(draft, tweaks.subspan(tweaks.size() / 2), fits, warnings);
    } else if (!tweaks.empty()) {
        if (!tweaks.front().dormant) {
            warnings.push_back(fmt::format("the unsaved {} does not fit the files now, and is set aside",
                                           described(tweaks.front())));
        }
        draft = draft.with_dormant(tweaks.front());
    }
}

}  // namespace

Work rebased(Work work, const Draft& file, std::span<const Tweak> tweaks, const Fits& fits,
             std::vector<std::string>& warnings) {
    const Draft old = work.draft.untweaked();
    // Undoing these would overrule the file.
    std::erase_if(work.undo, [&](const Work::Step& step) {
        return followed(step.path, old, file) != step.path ||
               meaning_at(step.path, old) != meaning_at(step.path, file);
    });
    std::vector<Tweak> kept;
    for (const Tweak& tweak : tweaks) {
        const auto path = followed(tweak.path, old, file);
        const std::string written = path ? meaning_at(*path, file) : "";
        if (!path || (!written.empty() && written != meaning_of(tweak.was))) {
            if (!path || written != meaning_of(tweak.value)) {
                warnings.push_back(fmt::format(
                    "the file has changed there, so the unsaved {} is dropped; undo brings it back",
                    described(tweak)));
                work.remember({path.value_or(tweak.path), tweak.value});
            }
        } else {
            kept.push_back({*path, tweak.value, tweak.was, tweak.dormant});
        }
    }
    work.draft = file;
    add_those_that_fit(work.draft, kept, fits, warnings);
    return work;
}

std::string described(const Tweak& tweak) {
    return printable(tweak.value ? fmt::format("{} = {}", tweak.path, *tweak.value)
                                 : fmt::format("unset of {}", tweak.path));
}

}  // namespace roomtone::edits
