#include "io/wire/json.h"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/message.h>
#include <google/protobuf/util/json_util.h>
#include <google/protobuf/util/type_resolver.h>
#include <google/protobuf/util/type_resolver_util.h>

#include "core/base/text.h"
#include "io/wire/plain_json.h"

namespace roomtone::wire {

namespace pb = google::protobuf;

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
    if (read_plain_json(json, message)) {
        return {};
    }
    const pb::util::Status status = pb::util::JsonStringToMessage({json.data(), json.size()}, &message);
    if (status.ok()) {
        return {};
    }
    // A syntax error goes on to quote the text and point at it.
    const std::string said(status.message());
    const std::size_t first_end = std::min(said.find('\n'), said.size());
    const std::size_t start = said.starts_with(": ") ? 2 : 0;
    const std::string near = first_end < said.size()
                                 ? said.substr(first_end + 1, said.find('\n', first_end + 1) - first_end - 1)
                                 : "";
    return failure("{}{}", said.substr(start, first_end - start),
                   near.empty() ? "" : " Near " + in_quotes(near));
}

}  // namespace roomtone::wire
