#include <cfloat>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "c/src/bounds.h"
#include "c/src/schema.h"
#include "clients/c/suite/script_game.h"
#include "core/base/random.h"
#include "core/model/zone.h"
#include "io/wire/json.h"
#include "roomtone/v1/roomtone.pb.h"

namespace roomtone::test {
namespace {

using google::protobuf::FieldDescriptor;

/// As the .proto spells it.
std::string type_of(const FieldDescriptor& field) {
    if (field.is_map()) {
        return fmt::format("map<{}, {}>", type_of(*field.message_type()->map_key()),
                           type_of(*field.message_type()->map_value()));
    }
    return (field.is_repeated() ? "repeated " : "") +
           (field.message_type() ? field.message_type()->name() : field.type_name());
}

v1::ClientMessage parsed(const std::string& bytes) {
    v1::ClientMessage message;
    REQUIRE(message.ParseFromString(bytes));
    return message;
}

void check_sent(ScriptGame& game, const std::vector<std::string>& expected) {
    const std::vector<std::string> sent = game.commit();
    REQUIRE(sent.size() == expected.size());
    for (std::size_t i = 0; i < sent.size(); ++i) {
        CHECK(wire::to_json(parsed(sent[i])) == wire::to_json(parsed(encode(expected[i]))));
    }
}

constexpr const char* bare_snapshot = R"({"snapshot": {"listener": {"position": {}}}})";

TEST_CASE("the library's fields have the names, numbers and types of the .proto") {
    const google::protobuf::FileDescriptor& file = *v1::ClientMessage::descriptor()->file();
    std::set<std::string> paths;
    for (const client::Field& field : client::schema) {
        const std::string path = *paths.emplace(field.path).first;
        CAPTURE(path);
        const FieldDescriptor* const real = file.pool()->FindFieldByName("roomtone.v1." + path);
        REQUIRE(real);
        CHECK(real->number() == field.number);
        CHECK(type_of(*real) == std::string(field.type));
    }
    for (const std::string name :
         {"Snapshot", "Pose", "Population", "Rays", "Object", "Play", "Sound", "Zones", "Zone", "SoundMix",
          "Mix", "Acoustics", "I3dl2", "Efx", "Warning"}) {
        const google::protobuf::Descriptor& message = *file.FindMessageTypeByName(name);
        for (int i = 0; i < message.field_count(); ++i) {
            CHECK_MESSAGE(paths.contains(name + '.' + message.field(i)->name()),
                          message.field(i)->full_name());
        }
    }
}

TEST_CASE("the library's limits are the daemon's") {
    namespace bounds = client::bounds;
    static_assert(
        bounds::message_bytes == limits::message_bytes && bounds::name_bytes == limits::name_bytes &&
        bounds::path_bytes == limits::path_bytes && bounds::names == limits::names &&
        bounds::rays == limits::rays && bounds::objects == limits::objects &&
        bounds::zones == limits::game_zones && bounds::zone_corners == limits::zone_corners &&
        bounds::members <= limits::members && bounds::magnitude == limits::magnitude &&
        bounds::script_seconds == limits::script_seconds && bounds::positions == Positions{}.size());
    std::vector fields(zone_fields.begin(), zone_fields.end());
    fields.append_range(wall_fields);
    REQUIRE(fields.size() == bounds::zone_settings.size());
    for (std::size_t i = 0; i < fields.size(); ++i) {
        const auto& [key, range] = bounds::zone_settings.at(i);
        CHECK(std::string(key) == std::string(fields[i].parameter.key));
        CHECK(range.min == fields[i].parameter.min);
        CHECK(range.max == fields[i].parameter.max);
    }
}

TEST_CASE("a snapshot carries all that was set, and the next keeps all but the rays and the teleport") {
    ScriptGame game({.struct_size = sizeof(roomtone_options), .name = "a \"game\"\n\\ é"});
    const roomtone_pose camera{{1, 2, 3}, {0, 2, 0}, {0, 0, 3}, {4, 5, 6}};
    const roomtone_pose character{{7, 8, 9}};
    const roomtone_vec3 elsewhere{5, 5, 5};
    const std::array<float, 6> offsets{1, 2, 3, 4, 5, 6};
    const std::array<float, 2> counts{10, 0.5};
    const std::array<std::uint32_t, 2> ids{7, UINT32_MAX};
    const roomtone_population people{"pedestrian", "panic", offsets.data(), counts.data(), ids.data(), 2};
    const roomtone_population cars{.kind = "car", .offsets = offsets.data(), .count = 1, .has_origin = 1};
    const std::array objects{roomtone_object{"bus", "engine", {1, 0, 0}, {0, 9, 0}, -3, 1.5},
                             roomtone_object{.id = "fountain", .at_emitter = 1}};
    const std::array rays{roomtone_ray{"wood", {0, 0, -1}, {0, 0, 1}}, roomtone_ray{nullptr, {0, 0, 99}},
                          roomtone_ray{"wood", {2, 0, 0}}};

    roomtone_set_time(game, 1.5);
    roomtone_set_population(game, &people);
    roomtone_set_population(game, &cars);
    roomtone_add_rays(game, nullptr, rays.data(), 3);
    roomtone_add_rays(game, &elsewhere, &rays[2], 1);
    roomtone_add_object_rays(game, "fountain", &rays[1], 2);
    roomtone_add_object_rays(game, "unlisted", rays.data(), 3);
    roomtone_set_objects(game, objects.data(), 2);
    roomtone_set_listener(game, &camera);
    roomtone_set_character(game, &character);
    roomtone_teleport(game);
    roomtone_set_height(game, 0);
    roomtone_set_underwater(game, 0.25);
    roomtone_set_cover(game, 12);
    roomtone_set_paused(game, 1);
    roomtone_set_scene(game, "cave", 0);
    roomtone_set_mixer(game, "Tense");
    roomtone_set_soundscape(game, "mine");
    roomtone_set_soundscape_position(game, 0, &elsewhere);
    roomtone_set_variable(game, "rain", 0.4);
    roomtone_set_variable(game, "hour", 0);
    roomtone_set_layer(game, "focus", 1);
    roomtone_set_level(game, "dialogue", 0.8);
    roomtone_set_volume(game, "ambience", 0.5);
    CHECK(std::string(game.error()).empty());

    const std::string held = R"({"at": 1.5, "client_name": "a \"game\"\n\\ é", "scene": "cave", "snapshot": {
        "character": {"position": {"x": 7, "y": 8, "z": 9}}, "height": 0, "underwater": 0.25, "cover": 12,
        "paused": true, "scene_fade": 0, "mixer": "Tense", "soundscape": "mine",
        "soundscape_positions": {"0": {"x": 5, "y": 5, "z": 5}}, "variables": {"rain": 0.4, "hour": 0},
        "layers": {"focus": 1}, "levels": {"dialogue": 0.8}, "volumes": {"ambience": 0.5},
        "objects": [{"id": "bus", "loop": "engine", "position": {"x": 1}, "velocity": {"y": 9}, "gain_db": -3,
                     "pitch": 1.5}, {"id": "fountain")";
    const std::string populations =
        R"("populations": [{"kind": "car", "offsets": [1, 2, 3], "origin": {}}]}})";
    const auto with_people = [&](const std::string& origin) {
        return std::string(populations)
            .insert(populations.find('{'), R"({"kind": "pedestrian", "state": "panic",
            "offsets": [1, 2, 3, 4, 5, 6], "counts": [10, 0.5], "ids": [7, 4294967295])" +
                                               origin + "},");
    };
    check_sent(game, {held + R"(, "misses": [0, 0, 99], "rays": [{"material": "wood", "hits": [2, 0, 0]}]}],
        "listener": {"position": {"x": 1, "y": 2, "z": 3}, "forward": {"y": 2}, "up": {"z": 3},
                     "velocity": {"x": 4, "y": 5, "z": 6}},
        "teleport": true, "misses": [0, 0, 99],
        "rays": [{"material": "wood", "hits": [0, 0, -1, 2, 0, 0], "normals": [0, 0, 1, 0, 0, 0]},
                 {"material": "wood", "hits": [2, 0, 0], "origin": {"x": 5, "y": 5, "z": 5}}],)" +
                      with_people("")});

    // The people stay where they were.
    game.stand_at({9, 0, 0});
    check_sent(game, {held + R"(}], "listener": {"position": {"x": 9}},)" +
                      with_people(R"(, "origin": {"x": 1, "y": 2, "z": 3})")});

    game.stand_at({});
    roomtone_forget(game, ~0U >> 26U, nullptr);
    roomtone_set_objects(game, nullptr, 0);
    roomtone_set_character(game, nullptr);
    roomtone_set_soundscape_position(game, 0, nullptr);
    roomtone_set_mixer(game, nullptr);
    const v1::Snapshot last = parsed(game.commit().at(0)).snapshot();
    CHECK(
        last.ShortDebugString() ==
        R"(listener { position { } } underwater: 0.25 cover: 12 paused: true soundscape: "mine" scene_fade: 0)");
}

TEST_CASE("a population that grows, shrinks or goes leaves the others whole") {
    ScriptGame game;
    const auto set = [&](const char* kind, std::uint32_t count, float value) {
        const std::vector<float> offsets(3 * count, value);
        const roomtone_population population{.kind = kind, .offsets = offsets.data(), .count = count};
        REQUIRE(roomtone_set_population(game, &population) == ROOMTONE_OK);
    };
    for (const auto& [kind, count, value] : {std::tuple{"a", 1, 1.F},
                                             {"b", 3, 2.F},
                                             {"c", 2, 3.F},
                                             {"d", 1, 4.F},
                                             {"e", 1, 5.F},
                                             {"a", 2, 6.F},
                                             {"b", 1, 7.F},
                                             {"c", 0, 0.F},
                                             {"f", 0, 0.F}}) {
        set(kind, count, value);
    }
    roomtone_forget(game, ROOMTONE_POPULATIONS, "d");
    check_sent(game, {R"({"snapshot": {"listener": {"position": {}}, "populations": [
        {"kind": "a", "offsets": [6, 6, 6, 6, 6, 6]}, {"kind": "b", "offsets": [7, 7, 7]},
        {"kind": "e", "offsets": [5, 5, 5]}]}})"});
}

TEST_CASE("an object's name of any length arrives whole, and a bad byte anywhere in it is refused") {
    ScriptGame game;
    std::string name;
    for (std::size_t size = 1; size <= client::bounds::name_bytes; ++size) {
        CAPTURE(size);
        name += static_cast<char>('a' + size % 26);
        const roomtone_object object{.id = name.c_str()};
        std::size_t refused = 0;
        for (char& byte : name) {
            const char good = std::exchange(byte, '\x80');
            refused += roomtone_set_objects(game, &object, 1) == ROOMTONE_ERROR_VALUE ? 1 : 0;
            byte = good;
        }
        CHECK(refused == size);
        REQUIRE(roomtone_set_objects(game, &object, 1) == ROOMTONE_OK);
        if (size <= 33 || size == client::bounds::name_bytes) {
            CHECK(parsed(game.commit().at(0)).snapshot().objects(0).id() == name);
        }
    }
    name += 'x';
    const roomtone_object too_long{.id = name.c_str()};
    CHECK(roomtone_set_objects(game, &too_long, 1) == ROOMTONE_ERROR_LIMIT);
}

TEST_CASE("plays follow the snapshot of their frame, once") {
    ScriptGame game;
    const std::array rays{roomtone_ray{"rock", {1, 0, 0}}, roomtone_ray{nullptr, {0, 0, 9}}};
    const roomtone_one_shot full{
        nullptr, nullptr, rays.data(), 2, 1, {1, 2, 3}, -6,
        2,       1,       30,          0, 1, 1,         {"vo/hi.wav", "npc", "CHAN_VOICE", "dialogue", 0, 1}};
    const roomtone_one_shot plain{.event = "honk", .object = "bus"};
    roomtone_play(game, &full);
    roomtone_play(game, &plain);
    check_sent(game,
               {bare_snapshot, R"({"play": {"file": "vo/hi.wav", "class": "npc", "channel": "CHAN_VOICE",
        "group": "dialogue", "sound_level": 0, "position": {"x": 1, "y": 2, "z": 3}, "gain_db": -6, "pitch": 2,
        "falloff": [1, 30], "send": 0, "ignore_zones": true, "misses": [0, 0, 9],
        "rays": [{"material": "rock", "hits": [1, 0, 0]}]}})",
                R"({"play": {"event": "honk", "object": "bus"}})"});
    check_sent(game, {bare_snapshot});
}

TEST_CASE("a zone is sent when it changes, to the scene that it was put in") {
    ScriptGame game;
    check_sent(game, {bare_snapshot});
    const std::array<double, 6> points{0, 0, 4, 0, 0, 3};
    const std::array<roomtone_vec3, 2> positions{{{1, 1, 1}, {2, 0, 0}}};
    const roomtone_named_value blend{"blend", 2};
    const roomtone_zone prism{"cellar",
                              "house",
                              "crypt",
                              "Tense",
                              "mine",
                              &blend,
                              points.data(),
                              positions.data(),
                              1,
                              3,
                              2,
                              1,
                              ROOMTONE_SHAPE_PRISM,
                              0,
                              {},
                              0,
                              {},
                              0,
                              -3,
                              0,
                              0,
                              1};
    const roomtone_zone box{.id = "barge", .shape = ROOMTONE_SHAPE_BOX, .size = {1, 2, 3}, .rotation = 45};
    roomtone_put_zone(game, &prism);
    roomtone_remove_zone(game, "yard");
    roomtone_set_scene(game, "harbour", 1);
    roomtone_put_zone(game, &box);
    roomtone_set_scene(game, nullptr, 1);
    const std::string snapshot = R"({"snapshot": {"listener": {"position": {}}, "scene_fade": 1}})";
    check_sent(game,
               {R"({"zones": {"remove": ["yard"]}})",
                R"({"zones": {"put": [{"id": "cellar", "like": "house", "reverb": "crypt", "mixer": "Tense",
                          "soundscape": "mine", "settings": {"blend": 2}, "positions": {"1": {"x": 2}},
                          "prism": {"points": [0, 0, 4, 0, 0, 3], "top": 0}}]}})",
                R"({"scene": "harbour", "zones": {"put": [{"id": "barge",
                          "box": {"center": {}, "size": {"x": 1, "y": 2, "z": 3}, "rotation": 45}}]}})",
                snapshot});
    roomtone_put_zone(game, &prism);
    check_sent(game, {snapshot});
    roomtone_clear_zones(game);
    check_sent(game, {R"({"zones": {"remove": ["cellar"]}})",
                      R"({"scene": "harbour", "zones": {"remove": ["barge"]}})", snapshot});
}

TEST_CASE("a script keeps every float and double exactly") {
    ScriptGame game;
    // The shortest digits of the first become its neighbour if they are read as a double.
    std::vector<float> offsets{7.038531e-26F, FLT_TRUE_MIN, -0.F, 1e12F, FLT_MIN, 0.1F};
    Random random(1, "floats");
    while (offsets.size() < 30'000) {
        offsets.push_back(std::bit_cast<float>(static_cast<std::uint32_t>(random.next() % 0x5300'0000)));
    }
    const roomtone_population dust{.kind = "dust", .offsets = offsets.data(), .count = 10'000};
    REQUIRE(roomtone_set_population(game, &dust) == ROOMTONE_OK);
    game.stand_at({0.1 + 0.2, 1e12 - 1e-3, DBL_MIN});

    const v1::Snapshot read = parsed(game.commit().at(0)).snapshot();
    CHECK(std::ranges::equal(read.populations(0).offsets(), offsets));
    CHECK(read.listener().position().x() == 0.1 + 0.2);
    CHECK(read.listener().position().y() == 1e12 - 1e-3);
    CHECK(read.listener().position().z() == DBL_MIN);
}

}  // namespace
}  // namespace roomtone::test
