#include "io/wire/json.h"

#include <algorithm>

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/message.h>
#include <google/protobuf/util/json_util.h>
#include <google/protobuf/util/type_resolver.h>
#include <google/protobuf/util/type_resolver_util.h>

#include "core/base/text.h"
#include "io/wire/json_elements.h"
#include "io/wire/parts.h"
#include "io/wire/plain_json.h"

namespace roomtone::wire {

namespace pb = google::protobuf;

namespace {

/// The parser repeats names and values whole, whatever their length and whatever they hold.
std::string in_one_line(std::string_view said) {
    said.remove_prefix(said.starts_with(": ") ? 2 : 0);
    // A syntax error goes on to quote the text, and points at it in a last line.
    if (const std::size_t first = said.find('\n'), last = said.rfind('\n');
        first < last && said.ends_with('^')) {
        constexpr std::size_t most_quoted = 64;
        return fmt::format("{} Near {}", in_one_line(said.substr(0, first)),
                           in_quotes(said.substr(first + 1, std::min(last - first - 1, most_quoted))));
    }
    constexpr std::size_t each_end = 150;
    if (said.size() > 2 * each_end) {
        return printable(said.substr(0, each_end)) + " ... " + printable(said.substr(said.size() - each_end));
    }
    const bool is_plain = std::ranges::all_of(said, [](char each) { return each >= ' ' && each <= '~'; });
    return is_plain ? std::string(said) : printable(said);
}

}  // namespace

std::string in_fixed_order(const pb::Message& message) {
    std::string binary;
    {
        pb::io::StringOutputStream stream(&binary);
        pb::io::CodedOutputStream coded(&stream);
        coded.SetSerializationDeterministic(true);
        message.SerializeToCodedStream(&coded);
    }
    return binary;
}

std::string to_json(const pb::Message& message) {
    const std::unique_ptr<pb::util::TypeResolver> types(
        pb::util::NewTypeResolverForDescriptorPool("", pb::DescriptorPool::generated_pool()));
    pb::util::JsonPrintOptions options;
    options.always_print_primitive_fields = true;
    options.preserve_proto_field_names = true;
    std::string json;
    pb::util::BinaryToJsonString(types.get(), '/' + message.GetTypeName(), in_fixed_order(message), &json,
                                 options);
    return json;
}

Result<> from_json(std::string_view json, pb::Message& message) {
    if (auto counted = check_json_parts(json); !counted) {
        return counted;
    }
    if (read_plain_json(json, message)) {
        return {};
    }
    const pb::util::Status status = pb::util::JsonStringToMessage({json.data(), json.size()}, &message);
    return status.ok() ? check_json_elements(json, *message.GetDescriptor())
                       : failure("{}", in_one_line(std::string(status.message())));
}

}  // namespace roomtone::wire
