#include <cfenv>

#include "clients/c/rig/loopback.h"
#include "clients/c/suite/script_game.h"
#include "core/base/random.h"
#include "io/wire/message.h"

namespace roomtone::test {
namespace {

constexpr double nan = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();

template <typename... Arguments>
void check_null_client(roomtone_result (*function)(roomtone_client*, Arguments...)) {
    CHECK(function(nullptr, Arguments{}...) == ROOMTONE_ERROR_NULL);
    CHECK(contains(roomtone_error(nullptr), ": client is NULL"));
}

/// How the daemon's reader takes it.
std::string refusal_of(const std::string& bytes) {
    const auto message = wire::decode(bytes);
    if (!message) {
        return message.error();
    }
    const auto* const invalid = std::get_if<wire::Invalid>(&message->body);
    return invalid ? invalid->reason : "";
}

TEST_CASE("every call takes a null client, and null for everything else") {
    ScriptGame game;
    const auto check_all = [&](auto... functions) {
        (check_null_client(functions), ...);
        const auto with_nulls =
            [&]<typename... Arguments>(roomtone_result (*function)(roomtone_client*, Arguments...)) {
                const roomtone_result result = function(game, Arguments{}...);
                CHECK((result >= 0 || result == ROOMTONE_ERROR_NULL));
            };
        (with_nulls(functions), ...);
    };
    check_all(roomtone_commit, roomtone_set_time, roomtone_set_listener, roomtone_set_character,
              roomtone_teleport, roomtone_set_height, roomtone_set_underwater, roomtone_set_cover,
              roomtone_set_paused, roomtone_set_scene, roomtone_set_mixer, roomtone_set_soundscape,
              roomtone_set_soundscape_position, roomtone_set_variable, roomtone_set_layer, roomtone_set_level,
              roomtone_set_volume, roomtone_forget, roomtone_set_population, roomtone_set_objects,
              roomtone_next_rays, roomtone_add_rays, roomtone_add_object_rays, roomtone_play,
              roomtone_put_zone, roomtone_remove_zone, roomtone_clear_zones, roomtone_get_acoustics,
              roomtone_get_mix, roomtone_next_warning, roomtone_subscribe, roomtone_ask_group_of,
              roomtone_ask_acoustics_of, roomtone_next_answer, roomtone_get_link);
    CHECK(roomtone_create(nullptr, nullptr) == ROOMTONE_ERROR_NULL);
    roomtone_destroy(nullptr);
}

TEST_CASE("a wrong call says what is wrong, and changes nothing") {
    ScriptGame game({.struct_size = sizeof(roomtone_options),
                     .max_members = 2,
                     .max_objects = 2,
                     .max_rays = 2,
                     .max_zones = 1});
    std::array<roomtone_object, 3> objects{{{"a"}, {"b"}, {"c"}}};
    std::array<float, 9> offsets{};
    const roomtone_population one{.kind = "car", .offsets = offsets.data(), .count = 1};
    roomtone_set_objects(game, objects.data(), 2);
    roomtone_set_population(game, &one);
    roomtone_set_variable(game, "rain", 1);
    game.put_home();
    const std::string before = game.commit().at(0);

    const auto check = [&](roomtone_result result, roomtone_result code, const std::string& words) {
        CHECK_MESSAGE(result == code, words);
        CHECK_MESSAGE(std::string(game.error()).ends_with(": " + words), std::string(game.error()));
    };
    const auto pass = [&]<typename T>(roomtone_result (*function)(roomtone_client*, const T*),
                                      const T& value) { return function(game, &value); };
    const auto wrong = [&](roomtone_result result, const std::string& words) {
        check(result, ROOMTONE_ERROR_VALUE, words);
    };
    const auto past = [&](roomtone_result result, const std::string& words) {
        check(result, ROOMTONE_ERROR_LIMIT, words);
    };

    wrong(roomtone_set_variable(game, "rain", nan), "rain is NaN");
    CHECK(std::string(game.error()) == "roomtone_set_variable: rain is NaN");
    wrong(roomtone_set_variable(game, "", 1), "name is empty");
    wrong(roomtone_set_mixer(game, "caf\xE9"), "name is not UTF-8");
    past(roomtone_set_mixer(game, std::string(257, 'x').c_str()),
         "name is longer than the limit of 256 bytes");
    wrong(roomtone_set_scene(game, "cave", 61), "fade is 61, and the limits are 0 and 60");
    wrong(roomtone_set_soundscape_position(game, 8, nullptr), "index is 8, and the limits are 0 and 7");
    wrong(pass(roomtone_set_listener, {{0, infinity, 0}}), "position.y is infinite");
    wrong(pass(roomtone_set_listener, {{}, {0, 0, 1}, {0, 0, -2}}),
          "up is parallel to forward, so right and left cannot be told apart");

    past(roomtone_set_objects(game, objects.data(), 3), "that makes 3 objects, and max_objects is 2");
    check(roomtone_set_objects(game, nullptr, 1), ROOMTONE_ERROR_NULL, "objects is NULL");
    objects[2].velocity.z = nan;
    wrong(roomtone_set_objects(game, &objects[1], 2), "objects[1].velocity.z is NaN");
    past(pass(roomtone_set_population, {.kind = "bird", .offsets = offsets.data(), .count = 2}),
         "that makes 3 members in all, and max_members is 2");
    check(pass(roomtone_set_population, {.kind = "car", .count = 1}), ROOMTONE_ERROR_NULL, "offsets is NULL");
    offsets[2] = NAN;
    wrong(roomtone_set_population(game, &one), "offsets[2] is NaN");

    const std::array<roomtone_ray, 3> rays{{{"stone", {1, 0, 0}}, {}, {}}};
    wrong(roomtone_add_rays(game, nullptr, rays.data(), 2),
          "rays[1].offset is zero, and a miss needs a direction");
    past(roomtone_add_rays(game, nullptr, rays.data(), 3), "that makes 3 rays, and max_rays is 2");

    wrong(pass(roomtone_play, {}), "event is missing, and so is sound.file");
    wrong(pass(roomtone_play, {.event = "honk", .pitch = 9}), "pitch is 9, and the limits are 0.125 and 4");
    const roomtone_named_value typo{"blnd", 1};
    wrong(pass(roomtone_put_zone, {.id = "home", .settings = &typo, .setting_count = 1}),
          R"(settings[0].name is "blnd", which is no setting of a zone)");
    past(pass(roomtone_put_zone, {.id = "shed"}), "that makes 2 zones, and max_zones is 1");

    CHECK((game.commit() == std::vector{before}));
}

TEST_CASE("wrong options are refused") {
    const LoopbackSocket port = reserve_port();
    const auto refusal = [&](auto change) {
        roomtone_options options = options_for(port.port());
        change(options);
        const Client client(options);
        return client ? "" : std::string(client.error());
    };
    CHECK(refusal([](auto&) {}).empty());
    CHECK(contains(refusal([](auto& options) { options.struct_size = 0; }), "ROOMTONE_OPTIONS_INIT"));
    CHECK(contains(refusal([](auto& options) { options.port += 65'536; }), "the limit is 65535"));
    CHECK(contains(refusal([](auto& options) { options.max_objects = 16'385; }), "max_objects is 16385"));
    CHECK(contains(refusal([](auto& options) { options.token = "\xff"; }), "token"));
}

TEST_CASE("tables, queues and snapshots that are full refuse more, and still arrive") {
    ScriptGame game({.struct_size = sizeof(roomtone_options), .max_objects = 16'384});
    const auto accepted = [](auto call) {
        int count = 0;
        while (count < 100'000 && call(count) >= 0) {
            ++count;
        }
        CHECK(call(count) == ROOMTONE_ERROR_LIMIT);
        return count;
    };
    const roomtone_one_shot honk{.event = "honk"};
    const std::string long_name(256, 'x');
    const std::vector<roomtone_object> objects(
        16'384, {long_name.c_str(), long_name.c_str(), {1, 1, 1}, {1, 1, 1}, 1, 1});
    CHECK(accepted([&](int i) { return roomtone_set_variable(game, std::to_string(i).c_str(), 1); }) ==
          1'024);
    CHECK(accepted([&](int) { return roomtone_ask_acoustics_of(game, "a", nullptr, nullptr, 0); }) == 256);
    CHECK(accepted([&](int) { return roomtone_play(game, &honk); }) == 4'096 - 256);
    CHECK(accepted([&](int i) { return roomtone_set_objects(game, objects.data(), 500 * i); }) == 12);
    CHECK(contains(game.error(), "bytes in a snapshot"));
    const std::vector<std::string> sent = game.commit();
    CHECK(sent.size() == 1 + 4'096 - 256);
    CHECK(sent.front().size() > 3'000'000);
    CHECK(refusal_of(sent.front()).empty());
}

/// Arguments that are mostly fine, and now and then at or past some edge.
class Dice {
public:
    bool one_in(std::uint64_t many) { return random_.next() % many == 0; }
    std::int32_t flag() { return one_in(2) ? 1 : 0; }
    std::uint32_t below(std::uint32_t most) { return static_cast<std::uint32_t>(random_.next() % most); }
    double number() {
        constexpr std::array edges{nan,   infinity, -infinity, 0.0,     -0.0,   1e12,  1.0001e12,
                                   -1e12, 1e-13,    1e-60,     -1.0,    0.1249, 0.125, 4.0,
                                   4.01,  40.0,     40.01,     -200.01, 60.01,  255.0, 255.01};
        return one_in(12) ? edges.at(below(edges.size())) : 0.5 + below(2) * 0.5;
    }
    roomtone_vec3 point() {
        const double scale = one_in(6) ? number() * below(2) : 1;
        return {number() * scale, number() * scale, number() * scale};
    }
    const char* name() {
        constexpr std::array<const char*, 12> odd{
            "",         "\xC3\xA9",     "\xF0\x9F\x94\x8A", "\xC3",
            "\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE0\x9F\xBF",
            "\x80",     "\"\\\x01\x7F", "\xEF\xBF\xBF",     "\xE2\x80\xA8"};
        if (one_in(8)) {
            return one_in(4) ? &long_name_[below(2)] : odd.at(below(odd.size()));
        }
        return std::array{"blend", "interior_lpf", "stone"}.at(below(3));
    }
    const char* name_or_null() { return one_in(2) ? name() : nullptr; }

private:
    Random random_{1, "dice"};
    std::string long_name_ = std::string(257, 'x');
};

TEST_CASE("whatever the library accepts, the daemon accepts") {
    ScriptGame game;
    Dice d;
    std::array<int, 2> outcomes{};
    for (int round = 0; round < 1'500; ++round) {
        const roomtone_pose pose{d.point(), d.point(), d.point(), d.point()};
        const roomtone_vec3 point = d.point();
        const std::array<float, 4> floats{1, static_cast<float>(d.number()), 1,
                                          static_cast<float>(d.number())};
        const std::array<double, 6> points{0, 0, 1, 0, d.number(), 1};
        const std::array<roomtone_named_value, 2> settings{{{d.name(), d.number()}, {d.name(), d.number()}}};
        const roomtone_population population{d.name(), d.name_or_null(), floats.data(), &floats[3],
                                             nullptr,  d.below(2),       d.flag(),      d.point()};
        const roomtone_object object{d.name(),   d.name_or_null(), d.point(), d.point(),
                                     d.number(), d.number(),       d.flag()};
        const roomtone_ray ray{d.name_or_null(), d.point(), d.point()};
        const roomtone_one_shot shot{
            d.name_or_null(),
            d.name_or_null(),
            &ray,
            d.below(2),
            d.flag(),
            d.point(),
            d.number(),
            d.number(),
            d.number(),
            d.number(),
            d.number(),
            d.flag(),
            d.flag(),
            {d.name_or_null(), d.name_or_null(), nullptr, nullptr, d.number(), d.flag()}};
        const roomtone_zone zone{d.name(),
                                 d.name_or_null(),
                                 nullptr,
                                 nullptr,
                                 nullptr,
                                 settings.data(),
                                 points.data(),
                                 &point,
                                 d.below(3),
                                 3 - d.below(2),
                                 d.below(2),
                                 d.below(2),
                                 static_cast<std::int32_t>(d.below(5)),
                                 0,
                                 d.point(),
                                 d.number(),
                                 d.point(),
                                 d.number(),
                                 d.number(),
                                 d.number(),
                                 d.flag(),
                                 d.flag()};
        for (const roomtone_result result :
             {roomtone_set_listener(game, &pose), roomtone_set_character(game, &pose),
              roomtone_set_height(game, d.number()), roomtone_set_scene(game, d.name_or_null(), d.number()),
              roomtone_set_soundscape_position(game, d.below(9), &point),
              roomtone_set_layer(game, d.name(), d.number()), roomtone_set_population(game, &population),
              roomtone_set_objects(game, &object, 1),
              roomtone_add_rays(game, d.one_in(2) ? &point : nullptr, &ray, 1),
              roomtone_add_object_rays(game, object.id, &ray, 1), roomtone_play(game, &shot),
              roomtone_put_zone(game, &zone), roomtone_remove_zone(game, d.name())}) {
            ++outcomes.at(result < 0 ? 0 : 1);
        }
        roomtone_commit(game);
        roomtone_forget(game, ROOMTONE_POPULATIONS | ROOMTONE_LAYERS, nullptr);
    }
    CHECK(std::ranges::min(outcomes) > 3'000);
    for (const std::string& message : game.commit()) {
        REQUIRE_MESSAGE(refusal_of(message).empty(), refusal_of(message));
    }
}

TEST_CASE("NaN is refused without setting off a game's floating-point traps") {
    const ScriptGame game;
    const roomtone_object object{.id = "a", .pitch = nan};
    const roomtone_pose pose{.forward = {nan, 0, 0}};
    const roomtone_one_shot shot{.event = "honk", .falloff_far = nan};
    const std::array<float, 3> offsets{0, NAN, 0};
    const roomtone_population population{.kind = "car", .offsets = offsets.data(), .count = 1};
    std::feclearexcept(FE_ALL_EXCEPT);
    const std::array results{roomtone_set_cover(game, nan), roomtone_set_objects(game, &object, 1),
                             roomtone_set_listener(game, &pose), roomtone_play(game, &shot),
                             roomtone_set_population(game, &population)};
    CHECK(std::fetestexcept(FE_INVALID) == 0);
    CHECK(std::ranges::count(results, ROOMTONE_ERROR_VALUE) == 5);
}

}  // namespace
}  // namespace roomtone::test
