#include "io/wire/lasting.h"

#include "io/wire/json.h"
#include "roomtone/v1/roomtone.pb.h"

namespace roomtone::wire {
namespace {

v1::ClientMessage setting_only(const std::map<std::string, double>& values) {
    v1::ClientMessage message;
    message.mutable_variables()->set_clear_all(true);
    message.mutable_variables()->mutable_set()->insert(values.begin(), values.end());
    return message;
}

}  // namespace

std::string encode_clock(WeekTime time) {
    v1::ClientMessage message;
    message.set_clock(time.seconds);
    return message.SerializeAsString();
}

std::string encode_variables(const std::map<std::string, double>& values) {
    return in_fixed_order(setting_only(values));
}

std::string variables_json(const std::map<std::string, double>& values) {
    return to_json(setting_only(values));
}

}  // namespace roomtone::wire
