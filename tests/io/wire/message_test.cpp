#include "io/wire/message.h"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "core/base/limits.h"
#include "support/property.h"
#include "support/protocol.h"
#include "support/script.h"

namespace roomtone::test {
namespace {

std::string refusal_of(const std::string& json) {
    const wire::Message message = wire::decode(encode(json)).value();
    const auto* const invalid = std::get_if<wire::Invalid>(&message.body);
    return invalid ? invalid->reason : "";
}

std::string refusal_of_snapshot(const std::string& fields) {
    return refusal_of(snapshot({fields}));
}

std::string ones(std::size_t count) {
    return fmt::format("{}", fmt::join(std::vector(count, 1), ","));
}

TEST_CASE("NaN and infinity are refused by name") {
    CHECK(refusal_of_snapshot(R"("height": "NaN")") == "height is NaN");
    CHECK(refusal_of_snapshot(R"("cover": "Infinity")") == "cover is infinite");
    CHECK(refusal_of_snapshot(R"("character": {"position": {"z": "-Infinity"}})") ==
          "character.position.z is infinite");
    CHECK(refusal_of_snapshot(R"("variables": {"rain\n": "NaN"})") == "variables.rain\\n is NaN");
    CHECK(refusal_of_snapshot(R"("populations": [{}, {"offsets": [0, "NaN", 0]}])") ==
          "populations[1].offsets[1] is NaN");
    CHECK(refusal_of_snapshot(R"("rays": [{"hits": [0, 0, 1], "normals": [0, 0, "NaN"]}])") ==
          "rays[0].normals[2] is NaN");
    CHECK(refusal_of(play("a.wav", {R"("pitch": "NaN")"})) == "play.pitch is NaN");
}

TEST_CASE("a direction that is none is refused by name") {
    CHECK(refusal_of_snapshot(R"("listener": {"forward": {}})") ==
          "listener.forward is zero, which is no direction");
    CHECK(refusal_of_snapshot(listener({}, {0, 0, 1}, {0, 0, -2}))
              .starts_with("listener.up is parallel to listener.forward"));
    CHECK(refusal_of_snapshot(R"("misses": [0, 0, 9, 0, 0, 0])").starts_with("misses[3 to 5] is zero"));
    CHECK(refusal_of_snapshot(R"("listener": {"forward": {"z": -1}})") == "");
}

TEST_CASE("a ragged array is refused by name") {
    CHECK(refusal_of_snapshot(R"("misses": [1, 2])").starts_with("misses has 2 numbers"));
    CHECK(
        refusal_of_snapshot(R"("rays": [{"hits": [1, 2, 3, 4]}])").starts_with("rays[0].hits has 4 numbers"));
    CHECK(refusal_of_snapshot(R"("populations": [{"offsets": [1, 2, 3], "counts": [1, 2]}])") ==
          "populations[0].counts has 2 entries for 1 offsets");
    CHECK(refusal_of(play("a.wav", {R"("falloff": [1])"})) == "play.falloff must be two distances");
}

TEST_CASE("each limit is met exactly, and named when it is passed") {
    const auto rays = [](std::size_t count) { return fmt::format(R"("misses": [{}])", ones(3 * count)); };
    const auto members = [](std::size_t count) {
        return fmt::format(R"("populations": [{{"offsets": [{}]}}])", ones(3 * count));
    };
    const auto name = [](std::size_t bytes) { return variable(std::string(bytes, 'n'), 1); };
    CHECK(refusal_of_snapshot(rays(limits::rays) + ',' + members(limits::members) + ',' +
                              name(limits::name_bytes)) == "");
    CHECK(refusal_of_snapshot(rays(limits::rays + 1)).ends_with("the limit is 16384"));
    CHECK(refusal_of_snapshot(members(limits::members + 1)).ends_with("the limit is 250000"));
    CHECK(refusal_of_snapshot(name(limits::name_bytes + 1)).ends_with("the limit is 256"));
    CHECK(refusal_of_snapshot(listener({2e12, 0, 0})) ==
          "listener.position.x is 2e+12, and the limits are -1e+12 and 1e+12");
    CHECK(refusal_of_snapshot(panicking(-1)).starts_with("populations[0].counts[0] is -1"));
    CHECK(
        wire::decode(std::string(limits::message_bytes + 1, 'x')).error().ends_with("the limit is 4194304"));
}

TEST_CASE("a damaged message is either refused or within every limit") {
    const std::string whole =
        encode(snapshot({listener({1, 2, 3}, {0, 1, 0}, {0, 0, 1}), panicking(3), R"("misses": [1, 2, 3])"}));
    check_property(2'000, [&] {
        std::string bytes = whole;
        for (int damage = 0; damage < 3; ++damage) {
            bytes[*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, bytes.size()))] =
                *rc::gen::resize(100, rc::gen::arbitrary<char>());
        }
        const auto message = wire::decode(bytes);
        if (const auto* const accepted = message ? std::get_if<wire::Snapshot>(&message->body) : nullptr) {
            RC_ASSERT(length(accepted->position) < 2 * limits::magnitude);
            RC_ASSERT(std::abs(length(accepted->forward.value_or(Vec3{1})) - 1) < 1e-9);
            RC_ASSERT(accepted->rays.misses.coordinates.size() == 3 * accepted->rays.misses.size());
            for (const wire::Population& population : accepted->populations) {
                RC_ASSERT(population.counts.size() == population.offsets.size());
            }
        }
    });
}

}  // namespace
}  // namespace roomtone::test
