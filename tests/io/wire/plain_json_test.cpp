#include "io/wire/plain_json.h"

#include <random>

#include <doctest/doctest.h>
#include <google/protobuf/util/json_util.h>

#include "io/wire/json.h"
#include "roomtone/v1/roomtone.pb.h"

namespace roomtone::test {
namespace {

const std::vector<std::string> plain_messages{
    R"({"at": 1.5, "clientId": "18446744073709551615", "sequence": 0, "id": 7, "snapshot": {
        "listener": {"position": {"x": -0, "y": -0.0, "z": 1e-3}, "forward": {}}, "height": 0, "paused": true,
        "teleport": false, "variables": {"rain": 0.4, "rail": 22, "": 1E+2},
        "populations": [{"kind": "car", "offsets": [16777217, 0.1, -3.25e-40], "counts": [], "ids": [4294967295]}, {}],
        "soundscape_positions": {"0": {}, "10": {"x": 2}}}})",
    R"({"status":{}})",
    R"({"clock":0})",
    R"({"zones":{"remove":["a b","","c/d"],"put":[{"id":"z","sphere":{"radius":10}}]}} )",
};

/// Whether it was taken as plain. If so, protobuf's own parser must make the same of it.
bool is_read_as_protobuf_would(const std::string& json) {
    v1::ClientMessage ours;
    if (!wire::read_plain_json(json, ours)) {
        return false;
    }
    v1::ClientMessage theirs;
    REQUIRE_MESSAGE(google::protobuf::util::JsonStringToMessage(json, &theirs).ok(), json);
    REQUIRE_MESSAGE(wire::in_fixed_order(ours) == wire::in_fixed_order(theirs), json);
    return true;
}

TEST_CASE("plain JSON is read as protobuf reads it, and so is every slip that passes for plain") {
    constexpr std::string_view letters = "0019-+.eExn\"\\,:{}[] \t\n\x7F\xC3";
    std::mt19937 random(7460);
    int accepted = 0;
    for (const std::string& message : plain_messages) {
        CHECK_MESSAGE(is_read_as_protobuf_would(message), message);
        for (std::size_t trial = 0; trial < 20 * message.size(); ++trial) {
            std::string slip = message;
            const std::size_t cut = random() % 3;
            slip.replace(trial % message.size(), cut, cut == 2 ? 0 : 1, letters[random() % letters.size()]);
            accepted += is_read_as_protobuf_would(slip) ? 1 : 0;
        }
    }
    CHECK(accepted > 500);
}

TEST_CASE("JSON that is not plain is left to protobuf, to read or to refuse") {
    v1::ClientMessage message;
    for (
        const auto& [json, is_valid] : std::vector<std::pair<std::string, bool>>{
            {R"({"scene": "caf\u00e9"})", true},
            {R"({"scene": "café"})", true},
            {R"({"snapshot": {"rays": null}})", true},
            {R"({"snapshot": {"height": "NaN"}})", true},
            {R"({"id": 1, "id": 2})", true},
            {R"({"status": {}, "snapshot": {}})", false},
            {R"({"snapshot": {"layers": {"a": 1, "a": 2}}})", false},
            {R"({"snapshot": {"misses": [1e39]}})", false},
            {R"({"id": 4294967296})", false},
            {R"({"id": 1} {})", false},
            {R"({"zones": {"remove": ["a\",null", "[null"]}})", true},
            {R"({"snapshot": {"variables": {nullable: 1, 'a"': 2}, "objects": [{"id": "a", "loop": null}]}})",
             true},
        }) {
        CAPTURE(json);
        CHECK_FALSE(wire::read_plain_json(json, message));
        CHECK(wire::from_json(json, message).has_value() == is_valid);
    }
}

TEST_CASE("null in a list or a map, and a list of lists, are refused by the field's name") {
    for (const auto& [fields, error] : std::vector<std::pair<std::string, std::string>>{
             {R"("populations": [{"kind": "a"}, {"offsets": [null, 2, 3, 4, null, null]}])",
              "offsets has null"},
             {R"("listener": {"up": {"z": 1}}, misses: [1, 0, 0,null ])", "misses has null"},
             {R"("volumes": {"ambience": null})", "volumes has null"},
             {R"("soundscapePositions": {"1": {"x": 1}, "2": null})", "soundscape_positions has null"},
             {R"("misses": [[1, 0], [0, 1], [5, 5]])", "misses has a list"},
         }) {
        CAPTURE(fields);
        v1::ClientMessage message;
        const std::string said = wire::from_json(R"({"snapshot": {)" + fields + "}}", message).error_or("");
        CHECK_MESSAGE(said.starts_with(error), said);
    }
}

}  // namespace
}  // namespace roomtone::test
