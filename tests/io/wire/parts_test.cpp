#include "io/wire/parts.h"

#include <doctest/doctest.h>

#include "core/base/limits.h"
#include "io/net/framing.h"
#include "io/wire/json.h"
#include "io/wire/message.h"
#include "roomtone/v1/roomtone.pb.h"

namespace roomtone::test {
namespace {

constexpr std::string_view too_many = "it is made of over 262144 parts, which is the limit";

std::string repeated(std::string_view part, std::size_t count) {
    std::string all;
    for (std::size_t i = 0; i < count; ++i) {
        all += part;
    }
    return all;
}

std::string json_refusal(const std::string& json) {
    v1::ClientMessage message;
    const auto read = wire::from_json(json, message);
    REQUIRE_FALSE(read);
    return read.error();
}

TEST_CASE("a message of countless empty parts is refused before it is built") {
    using namespace std::string_literals;
    // In `zones`: empty zones, empty ids to remove, an unknown field, and an unknown group.
    for (const std::string& part : {"\x0A\0"s, "\x12\0"s, "\x7A\0"s, "{|"s}) {
        CHECK(wire::decode('\x6A' + framed(repeated(part, limits::message_parts))).error() == too_many);
    }
    CHECK(json_refusal(R"({"zones": {"put": [)" + repeated("{},", limits::message_parts) + "{}]}}") ==
          too_many);
    CHECK(json_refusal(R"({"snapshot": {"misses": )" + repeated("[", limits::message_parts)) == too_many);
}

TEST_CASE("as many objects as a snapshot may have, each with a ray, are not too many parts") {
    const std::string object = R"({"id": "car", "loop": "engine", "position": {"x": 1}, "velocity": {"y": 1},
        "rays": [{"material": "stone", "hits": [1, 0, 0], "normals": [1, 0, 0], "origin": {"z": 1}}]})";
    v1::ClientMessage message;
    REQUIRE(wire::from_json(
        R"({"snapshot": {"objects": [)" + repeated(object + ',', limits::objects - 1) + object + "]}}",
        message));
    REQUIRE(message.ByteSizeLong() > 2 * limits::message_parts);
    const wire::Message decoded = wire::decode(message.SerializeAsString()).value();
    CHECK(std::get<wire::Snapshot>(decoded.body).objects.size() == limits::objects);
}

TEST_CASE("what the JSON parser repeats of a message is one short line") {
    const std::string of_long_key = json_refusal("{\"" + repeated("é", 100'000) + "\": 1}");
    CHECK(of_long_key.size() < 400);
    CHECK(of_long_key.ends_with("Cannot find field."));
    CHECK(json_refusal(R"({"a\u001b\nb": 1})") == R"(a\x1b\nb: Cannot find field.)");
    CHECK(json_refusal("{\n\"id\" 1}").ends_with(R"(Near "{\n\"id\" 1}")"));
}

}  // namespace
}  // namespace roomtone::test
