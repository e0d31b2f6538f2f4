#include "io/config/desk_reader.h"

#include <algorithm>

#include "io/config/desk_checks.h"

namespace roomtone {
namespace {

void read_group(const std::string& name, TableReader& table, Desk& desk) {
    MixRule rule{.place = table.place()};
    FieldReader(1).read(table, rule_fields, rule);
    rule.entity_class = folded(table.text("class").value_or(""));
    rule.channel =
        checked_channel(table.text("channel").value_or(""), table.place("channel"), table.diagnostics());
    rule.ducks = table.flag("ducks").value_or(false);
    rule.plays_in_pause = table.flag("plays_in_pause").value_or(false);
    rule.ducked = rule.duck_to != 1;
    rule.by_name_only = std::ranges::none_of(std::array{"path", "class", "channel", "min_level", "max_level"},
                                             [&](const char* key) { return table.find(key) != nullptr; });
    if (const auto slider = table.text("slider")) {
        rule.slider = desk.sliders.add(*slider);
    }
    if (rule.min_level > rule.max_level) {
        table.diagnostics().error(table.place("min_level"),
                                  fmt::format("{} has its min_level above its max_level", table.path()),
                                  "swap them");
    }

    std::vector<Entry> paths = table.texts("path");
    paths.resize(std::max<std::size_t>(paths.size(), 1));
    for (const Entry& path : paths) {
        rule.path = folded(path.name);
        desk.add_rule(name, rule);
    }
    table.reject_unknown_keys();
}

/// Every key that has not been asked for names a group. Its value is a volume, or a table. A row
/// from one of Source's files keeps whatever this leaves out.
void read_rows(const TableReader& table, const Desk& desk, std::map<GroupId, MixRow>& rows) {
    for (const Entry& entry : table.other_entries()) {
        const auto group =
            look_up(entry.name, "group", desk.groups, entry.place, Severity::error, table.diagnostics());
        MixRow row = group && rows.contains(*group) ? rows.at(*group) : with_defaults(row_fields);
        row.place = entry.place;
        if (const toml::table* const fields = entry.node->as_table()) {
            TableReader reader(*fields, table.path_of(entry.name), entry.place, table.diagnostics());
            FieldReader(1).read_written(reader, row_fields, row);
            reader.reject_unknown_keys();
        } else {
            Parameter volume = row_fields.front().parameter;
            volume.key = entry.name;
            row.volume = check_number(*entry.node, volume, table).value_or(1);
        }
        if (group) {
            rows[*group] = row;
        }
    }
}

}  // namespace

void read_groups(TableReader& top_level, Desk& desk) {
    for (auto& [name, table] : top_level.named_tables("group")) {
        read_group(name, table, desk);
    }
}

void read_mixers(TableReader& top_level, Desk& desk) {
    for (const auto& [name, table] : top_level.named_tables("mixer")) {
        read_rows(table, desk, desk.mixers[desk.mixers.add(name)].rows);
    }
}

void read_layers(TableReader& top_level, const FieldReader& fields, Desk& desk) {
    for (auto& [name, table] : top_level.named_tables("layer")) {
        const LayerId id = desk.layers.add(name);
        fields.read(table, layer_fields, desk.layers[id]);
        for (TableReader& entry : table.table_list("triggers")) {
            Trigger trigger{.layer = id};
            fields.read(entry, trigger_fields, trigger);
            if (const auto group = entry.require("group", R"("dialogue")") ? entry.name("group", desk.groups)
                                                                           : std::nullopt) {
                trigger.group = *group;
                desk.triggers.push_back(trigger);
            }
            entry.reject_unknown_keys();
        }
        read_rows(table, desk, desk.layers[id].rows);
    }
}

}  // namespace roomtone
