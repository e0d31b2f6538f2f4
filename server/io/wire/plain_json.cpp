#include "io/wire/plain_json.h"

#include <algorithm>
#include <bitset>
#include <charconv>
#include <cmath>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include <google/protobuf/descriptor.h>
#include <google/protobuf/message.h>

namespace roomtone::wire {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using google::protobuf::Reflection;

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

/// Digits alone, with no zero in front.
template <typename Integer>
std::optional<Integer> whole_number(std::string_view digits) {
    Integer value = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
    return error == std::errc{} && end == digits.end() && (digits.size() == 1 || digits.front() != '0')
               ? std::optional(value)
               : std::nullopt;
}

template <typename Value, typename Store>
bool store(std::optional<Value> value, Message& message, const FieldDescriptor* field, Store set, Store add) {
    if (value) {
        (message.GetReflection()->*(field->is_repeated() ? add : set))(&message, field, std::move(*value));
    }
    return value.has_value();
}

/// It goes no deeper than the messages' types do, and none of ours holds itself.
class Reader {
public:
    explicit Reader(std::string_view json) : left_(json) {}

    bool read_all(Message& message) {
        const bool good = read_object(message);
        skip_blanks();
        return good && left_.empty();
    }

private:
    void skip_blanks() {
        while (!left_.empty() &&
               (left_[0] == ' ' || left_[0] == '\n' || left_[0] == '\r' || left_[0] == '\t')) {
            left_.remove_prefix(1);
        }
    }

    bool take(std::string_view word) {
        skip_blanks();
        const bool found = left_.starts_with(word);
        left_.remove_prefix(found ? word.size() : 0);
        return found;
    }

    std::string_view take_while(auto belongs) {
        const std::string_view run(left_.begin(), std::ranges::find_if_not(left_, belongs));
        left_.remove_prefix(run.size());
        return run;
    }

    bool read_items(std::string_view opening, std::string_view closing, auto read_item) {
        if (!take(opening)) {
            return false;
        }
        if (take(closing)) {
            return true;
        }
        while (read_item()) {
            if (!take(",")) {
                return take(closing);
            }
        }
        return false;
    }

    std::optional<std::string_view> text() {
        if (!take("\"")) {
            return std::nullopt;
        }
        const std::string_view inside = take_while(
            [](char letter) { return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\'; });
        return left_.starts_with('"') && take("\"") ? std::optional(inside) : std::nullopt;
    }

    std::optional<bool> truth() {
        const bool is_true = take("true");
        return is_true || take("false") ? std::optional(is_true) : std::nullopt;
    }

    /// It may be in quotes, as those of 64 bits usually are.
    template <typename Integer>
    std::optional<Integer> integer() {
        skip_blanks();
        return whole_number<Integer>(left_.starts_with('"') ? text().value_or("") : take_while(is_digit));
    }

    template <typename Real>
    std::optional<Real> real() {
        skip_blanks();
        const std::string_view digits = left_.substr(left_.starts_with('-') ? 1 : 0);
        if (digits.size() < 2 || !is_digit(digits[0]) || (digits[0] == '0' && is_digit(digits[1]))) {
            return std::nullopt;
        }
        double value = 0;
        const auto [end, error] = std::from_chars(left_.begin(), left_.end(), value);
        // Protobuf has rules of its own for whole numbers that are too large to be exact.
        if (error != std::errc{} || std::abs(value) > 1e15) {
            return std::nullopt;
        }
        // To protobuf, -0 is a whole number and so has no sign.
        const bool is_zero = digits[0] == '0' && end == digits.begin() + 1;
        left_ = {end, left_.end()};
        return static_cast<Real>(is_zero ? 0 : value);
    }

    bool read_value(Message& message, const FieldDescriptor* field) {
        switch (field->type()) {
            case FieldDescriptor::TYPE_FLOAT:
                return store(real<float>(), message, field, &Reflection::SetFloat, &Reflection::AddFloat);
            case FieldDescriptor::TYPE_DOUBLE:
                return store(real<double>(), message, field, &Reflection::SetDouble, &Reflection::AddDouble);
            case FieldDescriptor::TYPE_UINT32:
                return store(integer<std::uint32_t>(), message, field, &Reflection::SetUInt32,
                             &Reflection::AddUInt32);
            case FieldDescriptor::TYPE_UINT64:
                return store(integer<std::uint64_t>(), message, field, &Reflection::SetUInt64,
                             &Reflection::AddUInt64);
            case FieldDescriptor::TYPE_BOOL:
                return store(truth(), message, field, &Reflection::SetBool, &Reflection::AddBool);
            case FieldDescriptor::TYPE_STRING:
                return store(std::optional<std::string>(text()), message, field, &Reflection::SetString,
                             &Reflection::AddString);
            case FieldDescriptor::TYPE_MESSAGE:
                return read_object(field->is_repeated()
                                       ? *message.GetReflection()->AddMessage(&message, field)
                                       : *message.GetReflection()->MutableMessage(&message, field));
            default:
                return false;
        }
    }

    bool read_map(Message& message, const FieldDescriptor* field) {
        std::set<std::string_view> keys;
        return read_items("{", "}", [&] {
            Message& entry = *message.GetReflection()->AddMessage(&message, field);
            const auto key = Reader(left_).text();
            return key && keys.insert(*key).second && read_value(entry, field->message_type()->map_key()) &&
                   take(":") && read_value(entry, field->message_type()->map_value());
        });
    }

    bool read_field(Message& message, const FieldDescriptor* field) {
        if (field->is_map()) {
            return read_map(message, field);
        }
        if (field->is_repeated()) {
            return read_items("[", "]", [&] { return read_value(message, field); });
        }
        const auto* const rivals = field->real_containing_oneof();
        return (rivals == nullptr || !message.GetReflection()->HasOneof(message, rivals)) &&
               read_value(message, field);
    }

    bool read_object(Message& message) {
        const auto* const type = message.GetDescriptor();
        std::bitset<256> seen;
        return read_items("{", "}", [&] {
            const std::string name(text().value_or(""));
            const FieldDescriptor* field = type->FindFieldByName(name);
            field = field ? field : type->FindFieldByCamelcaseName(name);
            return field && seen.flip(field->index()).test(field->index()) && take(":") &&
                   read_field(message, field);
        });
    }

    std::string_view left_;
};

}  // namespace

bool read_plain_json(std::string_view json, Message& message) {
    message.Clear();
    return Reader(json).read_all(message);
}

}  // namespace roomtone::wire
