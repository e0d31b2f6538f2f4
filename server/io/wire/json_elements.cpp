#include "io/wire/json_elements.h"

#include <algorithm>
#include <vector>

#include <google/protobuf/descriptor.h>

namespace roomtone::wire {
namespace {

namespace pb = google::protobuf;

/// A mark, a text with its quotes, or a bare word. Empty at the end.
std::string_view take_token(std::string_view& json) {
    json.remove_prefix(std::min(json.find_first_not_of(" \t\n\v\f\r"), json.size()));
    std::size_t end = 1;
    if (json.starts_with('"') || json.starts_with('\'')) {
        while (end < json.size() && json[end] != json.front()) {
            end += json[end] == '\\' ? 2 : 1;
        }
        ++end;
    } else {
        end = std::max(json.find_first_of("{}[]:, \t\n\v\f\r"), end);
    }
    const std::string_view token = json.substr(0, end);
    json.remove_prefix(token.size());
    return token;
}

/// Between a pair of braces or brackets.
struct Level {
    const pb::Descriptor* type = nullptr;  ///< Its own, or that of its elements.
    const pb::FieldDescriptor* list_or_map = nullptr;
    const pb::FieldDescriptor* latest_field = nullptr;

    void note_key(std::string_view key) {
        if (type && !list_or_map) {
            const bool is_quoted = key.starts_with('"') || key.starts_with('\'');
            const std::string name(is_quoted ? key.substr(1, key.size() - 2) : key);
            latest_field = type->FindFieldByName(name);
            latest_field = latest_field ? latest_field : type->FindFieldByCamelcaseName(name);
        }
    }

    [[nodiscard]] Level inner(bool is_list) const {
        if (list_or_map || !latest_field) {
            return {.type = list_or_map ? type : nullptr};
        }
        if (latest_field->is_map()) {
            return {latest_field->message_type()->map_value()->message_type(), latest_field};
        }
        return {latest_field->message_type(), is_list ? latest_field : nullptr};
    }
};

}  // namespace

Result<> check_json_elements(std::string_view json, const pb::Descriptor& type) {
    std::vector<Level> open{{.type = &type}};
    for (std::string_view before = take_token(json); !open.empty() && !json.empty();) {
        const std::string_view token = take_token(json);
        const pb::FieldDescriptor* const holder = open.back().list_or_map;
        if (token == ":") {
            open.back().note_key(before);
        } else if (holder && before == "null") {
            return failure("{} has null in it, perhaps for a number that is not finite", holder->name());
        } else if (holder && token == "[") {
            return failure("{} has a list in it; give its elements one after another", holder->name());
        } else if (token == "{" || token == "[") {
            open.push_back(open.back().inner(token == "["));
        } else if (token == "}" || token == "]") {
            open.pop_back();
        }
        before = token;
    }
    return {};
}

}  // namespace roomtone::wire
