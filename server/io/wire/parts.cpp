#include "io/wire/parts.h"

#include <algorithm>

#include <google/protobuf/descriptor.h>
#include <google/protobuf/io/coded_stream.h>

#include "roomtone/v1/roomtone.pb.h"

namespace roomtone::wire {
namespace {

namespace pb = google::protobuf;

enum WireType : std::uint8_t { varint = 0, eight_bytes = 1, delimited = 2, four_bytes = 5 };

/// Messages, the texts of a list, and what is kept of unknown fields. None of our types holds itself.
std::size_t parts_in(pb::io::CodedInputStream& in, const pb::Descriptor& type) {
    std::size_t parts = 0;
    for (std::uint32_t tag = in.ReadTag(); tag != 0 && parts <= limits::message_parts; tag = in.ReadTag()) {
        const std::uint32_t wire_type = tag % 8;
        int size = 0;
        if (wire_type == eight_bytes || wire_type == four_bytes) {
            in.Skip(wire_type == eight_bytes ? 8 : 4);
        } else if (std::uint64_t number = 0; wire_type == varint) {
            in.ReadVarint64(&number);
        } else if (wire_type != delimited || !in.ReadVarintSizeAsInt(&size)) {
            ++parts;
        } else if (const auto* const field = type.FindFieldByNumber(static_cast<int>(tag / 8));
                   field && field->message_type()) {
            const auto outer = in.PushLimit(size);
            parts += 1 + parts_in(in, *field->message_type());
            in.PopLimit(outer);
        } else {
            // Bytes in the place of a number are kept as an unknown field.
            const bool is_text = field != nullptr && field->type() == pb::FieldDescriptor::TYPE_STRING;
            parts += field != nullptr && is_text != field->is_repeated() ? 0 : 1;
            in.Skip(size);
        }
    }
    return parts;
}

Result<> check(std::size_t parts) {
    return parts <= limits::message_parts
               ? Result<>{}
               : failure("it is made of over {} parts, which is the limit", limits::message_parts);
}

}  // namespace

Result<> check_parts(std::string_view bytes) {
    if (bytes.size() <= 2 * limits::message_parts) {
        return {};
    }
    pb::io::CodedInputStream in(reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                static_cast<int>(bytes.size()));
    return check(parts_in(in, *v1::ClientMessage::descriptor()));
}

Result<> check_json_parts(std::string_view json) {
    // Protobuf limits how deep objects go, but not lists.
    return json.size() <= limits::message_parts
               ? Result<>{}
               : check(std::ranges::count_if(json, [](char each) { return each == '{' || each == '['; }));
}

}  // namespace roomtone::wire
