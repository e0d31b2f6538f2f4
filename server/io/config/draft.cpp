#include "io/config/draft.h"

#include <algorithm>
#include <functional>

#include "io/config/toml_text.h"

namespace roomtone {
namespace {

constexpr int tweaks_format = 1;

/// A mixer's or layer's row may be written as a table, or as its volume alone.
struct RowPath {
    KeyPath row;
    std::string key;  ///< Empty for the whole row.
};

std::optional<RowPath> as_row(const KeyPath& path) {
    const auto is = [&](std::size_t step, const char* name) { return path[step] == PathStep(name); };
    if (path.size() < 3 || path.size() > 4 || !std::holds_alternative<std::string>(path.back())) {
        return std::nullopt;
    }
    const bool of_layer = is(0, "layer") && !is(2, "amount") && !is(2, "triggers");
    if (!is(0, "mixer") && !of_layer) {
        return std::nullopt;
    }
    return RowPath{{path.begin(), path.begin() + 3}, path.size() == 4 ? std::get<std::string>(path[3]) : ""};
}

std::optional<std::string> value_in(const TomlText& text, const KeyPath& path) {
    const auto row = as_row(path);
    const toml::node* const node = row && row->key == "volume" ? text.find(row->row) : nullptr;
    return text.value_at(node && !node->is_table() ? row->row : path);
}

Result<TomlText> edited(const TomlText& text, const KeyPath& path, const std::optional<std::string>& value) {
    const auto row = as_row(path);
    const toml::node* const node = row ? text.find(row->row) : nullptr;
    if (row && row->key.empty() && node && node->is_table() && value && !value->starts_with('{')) {
        KeyPath volume = path;
        volume.emplace_back("volume");
        return text.with(volume, value);
    }
    if (!row || row->key.empty() || (node && node->is_table())) {
        return text.with(path, value);
    }
    if (row->key == "volume" || !value) {
        return text.with(row->key == "volume" ? row->row : path, value);
    }
    return text.with(row->row,
                     fmt::format("{{ {}{} = {} }}", node ? "volume = " + *text.value_at(row->row) + ", " : "",
                                 toml_key(row->key), *value));
}

std::shared_ptr<const TomlText> shared(TomlText text) {
    return std::make_shared<const TomlText>(std::move(text));
}

/// One parse serves each run of plain ones, since a large scene may have hundreds.
Result<std::shared_ptr<const TomlText>> with_tweaks(std::shared_ptr<const TomlText> text,
                                                    std::span<const Tweak> tweaks) {
    bool in_runs = true;
    while (!tweaks.empty()) {
        std::vector<TomlText::Splice> run;
        for (const Tweak& tweak : tweaks.first(in_runs ? tweaks.size() : 0)) {
            const KeyPath path = *parse_key_path(tweak.path);
            auto splice =
                tweak.value && !as_row(path) ? text->plain_splice(path, *tweak.value) : std::nullopt;
            if (!splice) {
                break;
            }
            run.push_back(std::move(*splice));
        }
        auto next = run.empty() ? edited(*text, *parse_key_path(tweaks.front().path), tweaks.front().value)
                                : text->spliced(run);
        if (next) {
            text = shared(std::move(*next));
            tweaks = tweaks.subspan(std::max<std::size_t>(run.size(), 1));
        } else if (run.empty()) {
            return failure(next);
        } else {
            in_runs = false;
        }
    }
    return text;
}

}  // namespace

Draft::Draft(std::string saved)
    : saved_(std::move(saved)),
      parsed_saved_(TomlText::parse(saved_).transform(shared)),
      parsed_(parsed_saved_) {}

Draft::Draft(const std::shared_ptr<const TomlText>& saved)
    : saved_(saved->text()), parsed_saved_(saved), parsed_(saved) {}

const std::string& Draft::text() const noexcept {
    return parsed_ ? (*parsed_)->text() : saved_;
}

Result<std::optional<std::string>> Draft::value_at(const std::string& path) const {
    return parse_key_path(path).and_then([&](const KeyPath& steps) {
        return parsed_.transform([&](const auto& text) { return value_in(*text, steps); });
    });
}

Result<Draft> Draft::with(const std::string& path, const std::optional<std::string>& value) const {
    const auto steps = parse_key_path(path);
    if (!steps || !parsed_saved_) {
        return steps ? failure(parsed_saved_) : failure(steps);
    }
    Draft next = *this;
    const Tweak tweak{path, value, value_in(**parsed_saved_, *steps)};
    const auto old = std::ranges::find(next.tweaks_, path, &Tweak::path);
    const bool replaces = old != next.tweaks_.end();
    auto place = replaces ? next.tweaks_.erase(old) : old;
    // It keeps its place, since later ones may need it, unless one of those would override it.
    const auto overlaps = [&](const Tweak& other) {
        return other.path.starts_with(path) || path.starts_with(other.path);
    };
    place = std::any_of(place, next.tweaks_.end(), overlaps) ? next.tweaks_.end() : place;
    // Going back to the file's value must leave no trace, so then the rest are spliced in afresh.
    const bool goes_back = value == tweak.was;
    if (replaces && goes_back) {
        std::vector<Tweak> awake = next.tweaks_;
        std::erase_if(awake, std::mem_fn(&Tweak::dormant));
        next.parsed_ = with_tweaks(*parsed_saved_, awake);
    }
    if (!goes_back || (next.parsed_ && value_in(next.parsed(), *steps) != value)) {
        next.tweaks_.insert(place, tweak);
        next.parsed_ =
            next.parsed_.and_then([&](const auto& text) { return with_tweaks(text, {&tweak, 1}); });
    }
    return next.parsed_ ? Result<Draft>(std::move(next)) : failure(next.parsed_);
}

Result<Draft> Draft::with_all(std::span<const Tweak> tweaks) const {
    if (!parsed_) {
        return failure(parsed_);
    }
    Draft next = *this;
    for (const Tweak& tweak : tweaks) {
        const auto steps = parse_key_path(tweak.path);
        const auto was = steps ? value_in(**parsed_saved_, *steps) : tweak.value;
        if (was == tweak.value || std::ranges::contains(next.tweaks_, tweak.path, &Tweak::path)) {
            return tweaks.size() == 1 ? with(tweak.path, tweak.value)
                                      : failure("one of them must be set alone");
        }
        next.tweaks_.push_back({tweak.path, tweak.value, was});
    }
    next.parsed_ = with_tweaks(*parsed_, tweaks);
    return next.parsed_ ? Result<Draft>(std::move(next)) : failure(next.parsed_);
}

Draft Draft::with_dormant(Tweak tweak) const {
    Draft next = *this;
    next.tweaks_.emplace_back(std::move(tweak)).dormant = true;
    return next;
}

Draft Draft::untweaked() const {
    return parsed_saved_ ? Draft(*parsed_saved_) : *this;
}

std::string tweaks_as_text(const std::string& scene, const std::vector<Tweak>& tweaks) {
    std::string text = fmt::format("format = {}\nscene = {}\n", tweaks_format, toml_string(scene));
    for (const Tweak& tweak : tweaks) {
        text += fmt::format("\n[[tweak]]\npath = {}\n", toml_string(tweak.path));
        text += tweak.value ? fmt::format("value = {}\n", toml_string(*tweak.value)) : "";
        text += tweak.was ? fmt::format("was = {}\n", toml_string(*tweak.was)) : "";
    }
    return text;
}

Result<std::vector<Tweak>> tweaks_from_text(std::string text) {
    return TomlText::parse(std::move(text)).and_then([](const TomlText& file) -> Result<std::vector<Tweak>> {
        const toml::array* const list = file.root()["tweak"].as_array();
        if (file.root()["format"].value<int>() != tweaks_format || !list) {
            return failure("this Roomtone reads tweaks of format {} only", tweaks_format);
        }
        std::vector<Tweak> tweaks;
        for (const toml::node& item : *list) {
            const toml::node_view tweak(item);
            const auto value = tweak["value"].value<std::string>();
            tweaks.push_back({tweak["path"].value_or(""),
                              value ? std::optional(TomlText::value_from(*value)) : value,
                              tweak["was"].value<std::string>()});
        }
        return tweaks;
    });
}

}  // namespace roomtone
