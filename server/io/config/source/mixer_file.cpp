#include "io/config/source/mixer_file.h"

#include <algorithm>

#include "io/config/desk_checks.h"
#include "io/config/lookup.h"
#include "io/config/source/rows.h"
#include "io/config/source/values.h"

namespace roomtone::source {
namespace {

/// In the order they are read, which need not be that of the file.
enum class Section : std::uint8_t { rules, old_mixer, mixers, layers, triggers };

constexpr std::array<std::string_view, 6> section_names{"GROUPRULES", "MixGroups",     "SoundMixers",
                                                        "MixLayers",  "LayerTriggers", "Layer_Triggers"};
constexpr std::array sections{Section::rules,  Section::rules,    Section::mixers,
                              Section::layers, Section::triggers, Section::triggers};

/// In the old dialect, every block but the rules is a mixer.
Section section_named(std::string_view name) {
    const auto* const found = std::ranges::find(section_names, folded(name), folded);
    return found == section_names.end() ? Section::old_mixer : sections.at(found - section_names.begin());
}

class Reader {
public:
    Reader(Desk& desk, Diagnostics& diagnostics) : desk_(desk), diagnostics_(diagnostics) {}

    void read(Section section, const Row& block) {
        if (section == Section::old_mixer) {
            read_old_mixer(block);
            return;
        }
        const bool holds_blocks = section == Section::mixers || section == Section::layers;
        for (const Row& row : block.rows) {
            if (row.is_block != holds_blocks) {
                skip(row, holds_blocks ? "put it in a block, under a name"
                                       : "check that each block before it is closed");
            } else if (section == Section::rules) {
                read_rule(row);
            } else if (section == Section::mixers) {
                read_block(row, "mixer", desk_.mixers, mixers_);
            } else if (section == Section::layers) {
                read_block(row, "layer", desk_.layers, layers_);
            } else {
                read_trigger(row);
            }
        }
    }

    void skip(const Row& row, std::string cure) {
        diagnostics_.warning(
            row.words.front().place,
            fmt::format("{} does not belong here, and is skipped", in_quotes(row.words.front().text)),
            std::move(cure));
    }

    [[nodiscard]] Counts counts() const {
        return {{"rules", desk_.rules.size()},
                {"groups", desk_.groups.size()},
                {"mixers", mixers_},
                {"layers", layers_},
                {"triggers", triggers_}};
    }

private:
    void read_rule(const Row& row) {
        constexpr std::size_t columns = 11;
        if (row.words.size() < columns || row.words.size() > columns + 1) {
            diagnostics_.warning(
                row.words.front().place,
                fmt::format("this rule has {} columns, not {} or {}", row.words.size(), columns, columns + 1),
                R"(write "" for an empty filter, and keep each rule on a line of its own)");
        }
        const auto word = [&](std::size_t column) {
            return column < row.words.size() ? row.words[column] : Token{};
        };
        const auto number = [&](std::size_t column, double otherwise, double max) {
            return word(column).text.empty() ? otherwise : number_in(word(column), 0, max, diagnostics_);
        };
        MixRule rule =
            with_defaults(rule_fields, {.path = folded(word(1).text),
                                        .entity_class = folded(word(2).text),
                                        .channel = checked_channel(word(3).text, word(3).place, diagnostics_),
                                        .place = word(0).place});
        rule.min_level = number(4, rule.min_level, limits::magnitude);
        rule.max_level = number(5, rule.max_level, limits::magnitude);
        rule.priority = number(6, rule.priority, limits::magnitude);
        rule.ducked = number(7, 0, limits::magnitude) != 0;
        rule.ducks = number(8, 0, limits::magnitude) != 0;
        rule.duck_to = number(9, 100, 1'000) / 100;
        rule.threshold = number(10, 0, 1'000) / 100;
        if (!word(columns).text.empty()) {
            rule.slider = desk_.sliders.add(word(columns).text);
            rule.yields_slider = true;
        }
        desk_.add_rule(word(0).text, std::move(rule));
    }

    void read_old_mixer(const Row& block) {
        const Token& name = block.words.back();
        const bool holds_rules =
            !block.rows.empty() && block.rows.front().words.size() > 1 + source_row_fields;
        const bool near_miss = nearest_word(name.text, section_names) && !block.rows.empty() &&
                               !desk_.groups.find(block.rows.front().words.front().text);
        if (holds_rules || near_miss || std::ranges::any_of(block.rows, &Row::is_block)) {
            diagnostics_.warning(
                name.place,
                fmt::format("a mixer file has no section {}, so it is skipped", in_quotes(name.text)),
                suggest(name.text, section_names));
        } else {
            read_block(block, "mixer", desk_.mixers, mixers_);
        }
    }

    template <typename Id, typename Item>
    void read_block(const Row& block, std::string_view kind, Catalogue<Id, Item>& catalogue,
                    std::size_t& count) {
        ++count;
        const Token& name = block.words.back();
        if (block.words.size() > 1) {
            skip(block, "put a name with spaces in quotes");
        }
        if (catalogue.find(name.text)) {
            diagnostics_.warning(
                name.place,
                fmt::format("{} {} is defined twice, and the last wins", kind, in_quotes(name.text)),
                "remove or rename one of the two");
        }
        std::map<GroupId, MixRow>& rows = catalogue[catalogue.add(name.text)].rows;
        rows.clear();
        for (const Row& row : block.rows) {
            const Token& group_name = row.words.front();
            if (row.is_block) {
                skip(row, "check that each block before it is closed");
            } else if (const auto group = find(group_name, "group", desk_.groups)) {
                MixRow values = read_columns(row, 1, row_fields, source_row_fields);
                values.place = group_name.place;
                if (!rows.insert_or_assign(*group, values).second) {
                    diagnostics_.warning(group_name.place,
                                         fmt::format("{} has two rows in this {}, and the last wins",
                                                     in_quotes(group_name.text), kind),
                                         "remove one of the two");
                }
            }
        }
    }

    void read_trigger(const Row& row) {
        ++triggers_;
        if (row.words.size() < 2) {
            skip(row, "a trigger is a layer, a group, a threshold, a factor, an attack and a release");
            return;
        }
        const auto layer = find(row.words[0], "layer", desk_.layers);
        const auto group = find(row.words[1], "group", desk_.groups);
        Trigger trigger = read_columns(row, 2, trigger_fields, trigger_fields.size());
        if (layer && group) {
            trigger.layer = *layer;
            trigger.group = *group;
            desk_.triggers.push_back(trigger);
        }
    }

    /// The first `count` fields, from the words after the row's `names`. A short row keeps the defaults.
    template <typename Owner, std::size_t size>
    Owner read_columns(const Row& row, std::size_t names, const std::array<Field<Owner>, size>& fields,
                       std::size_t count) {
        Owner owner = with_defaults(fields);
        const std::span values = std::span(row.words).subspan(names);
        for (std::size_t i = 0; i < std::min(values.size(), count); ++i) {
            if (const auto& [member, parameter] = fields[i]; !values[i].text.empty()) {
                owner.*std::get<double Owner::*>(member) =
                    number_in(values[i], parameter.min, parameter.max, diagnostics_);
            }
        }
        if (values.size() > count) {
            diagnostics_.warning(values[count].place,
                                 fmt::format("a row has at most {} numbers, and the rest are skipped", count),
                                 "keep each row on a line of its own, and begin a comment with //");
        }
        return owner;
    }

    template <typename Id, typename Item>
    std::optional<Id> find(const Token& name, std::string_view kind, const Catalogue<Id, Item>& catalogue) {
        return look_up(name.text, kind, catalogue, name.place, Severity::warning, diagnostics_);
    }

    /// Source has no low-pass.
    static constexpr std::size_t source_row_fields = 5;

    Desk& desk_;
    Diagnostics& diagnostics_;
    std::size_t mixers_ = 0;
    std::size_t layers_ = 0;
    std::size_t triggers_ = 0;
};

}  // namespace

bool is_mixer_section(std::string_view name) {
    return section_named(name) != Section::old_mixer;
}

Counts read_mixer_file(Text text, Desk& desk, Diagnostics& diagnostics) {
    Reader reader(desk, diagnostics);
    std::multimap<Section, Row> blocks;
    for (Row& row : read_rows(text, diagnostics)) {
        if (row.is_block) {
            const Section section = section_named(row.words.back().text);
            blocks.emplace(section, std::move(row));
        } else {
            reader.skip(row, "put it in a block, or begin a comment with //");
        }
    }
    for (const auto& [section, block] : blocks) {
        reader.read(section, block);
    }
    return reader.counts();
}

}  // namespace roomtone::source
