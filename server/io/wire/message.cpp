#include "io/wire/message.h"

#include <fmt/core.h>
#include <google/protobuf/stubs/logging.h>

#include "core/base/text.h"
#include "io/wire/parts.h"
#include "io/wire/zones.h"
#include "roomtone/v1/roomtone.pb.h"

namespace roomtone::wire {
namespace {

using Floats = google::protobuf::RepeatedField<float>;
using NamedValues = google::protobuf::Map<std::string, double>;

/// The origin of a snapshot, a population or a group of rays.
Vec3 origin_of(const auto& part, Vec3 otherwise, Checks& checks) {
    return part.has_origin() ? checks.point("origin", to_vec3(part.origin())) : otherwise;
}

Points read_points(std::string_view field, const Floats& coordinates, Vec3 origin, Checks& checks) {
    if (coordinates.size() % 3 != 0) {
        checks.refuse(field, fmt::format("has {} numbers, which is not a whole number of x, y, z triples",
                                         coordinates.size()));
    }
    Points points{{coordinates.begin(), coordinates.end()}, origin};
    checks.numbers(field, points.coordinates);
    return points;
}

void check_one_each(std::string_view field, std::size_t count, std::size_t points, std::string_view of,
                    Checks& checks) {
    if (count != 0 && count != points) {
        checks.refuse(field, fmt::format("has {} entries for {} {}", count, points, of));
    }
}

std::map<std::string, double> read_named_values(std::string_view field, const NamedValues& values,
                                                Checks& checks) {
    if (!checks.count(field, values.size(), limits::names, "names")) {
        return {};
    }
    std::map<std::string, double> sorted(values.begin(), values.end());
    for (const auto& [name, value] : sorted) {
        checks.name(field, name);
        if (!std::isfinite(value) || std::abs(value) > limits::magnitude) {
            checks.number(fmt::format("{}.{}", field, printable(name)), value);
        }
    }
    return sorted;
}

void read_poses(const v1::Snapshot& in, Snapshot& out, Checks& checks) {
    const v1::Pose& listener = in.listener();
    out.position = checks.point("listener.position", to_vec3(listener.position()));
    out.velocity = checks.point("listener.velocity", to_vec3(listener.velocity()));
    if (listener.has_forward()) {
        out.forward = checks.direction("listener.forward", to_vec3(listener.forward()));
    }
    if (listener.has_up()) {
        out.up = checks.direction("listener.up", to_vec3(listener.up()));
    }
    if (out.forward && out.up && length(cross(*out.forward, *out.up)) < 1e-9) {
        checks.refuse("listener.up",
                      "is parallel to listener.forward, so right and left cannot be told apart");
    }
    out.character = in.has_character()
                        ? checks.point("character.position", to_vec3(in.character().position()))
                        : out.position;
    if (in.has_character()) {
        out.velocity = checks.point("character.velocity", to_vec3(in.character().velocity()));
    }
}

void read_populations(const v1::Snapshot& in, Vec3 origin, Snapshot& out, Checks& checks) {
    if (!checks.count("populations", in.populations_size(), limits::names, "entries")) {
        return;
    }
    std::size_t members = 0;
    for (const v1::Population& group : in.populations()) {
        checks.enter("populations", out.populations.size());
        Population population{
            checks.name("kind", group.kind()),
            checks.name("state", group.state()),
            read_points("offsets", group.offsets(), origin_of(group, origin, checks), checks),
            {group.counts().begin(), group.counts().end()},
            {group.ids().begin(), group.ids().end()}};
        checks.numbers("counts", population.counts, 0);
        check_one_each("counts", population.counts.size(), population.offsets.size(), "offsets", checks);
        check_one_each("ids", group.ids_size(), population.offsets.size(), "offsets", checks);
        population.counts.resize(population.offsets.size(), 1);
        members += population.offsets.size();
        out.populations.push_back(std::move(population));
    }
    checks.leave();
    checks.count("populations", members, limits::members, "offsets in all");
}

/// From a snapshot, a play or an object. `prefix` goes in front of the fields' names.
RayCast read_rays(const auto& in, const std::string& prefix, Vec3 origin, Checks& checks) {
    const std::string list = prefix + "rays";
    if (!checks.count(list, in.rays_size(), limits::names, "entries")) {
        return {};
    }
    RayCast out{.misses = read_points(prefix + "misses", in.misses(), origin, checks)};
    for (std::size_t i = 0; i < out.misses.size(); ++i) {
        if (out.misses[i] == Vec3{}) {
            checks.direction(fmt::format("{}misses[{} to {}]", prefix, 3 * i, 3 * i + 2), {});
            break;
        }
    }
    for (const v1::Rays& group : in.rays()) {
        checks.enter(list, out.hits.size());
        Rays hit{checks.name("material", group.material()),
                 read_points("hits", group.hits(), origin_of(group, origin, checks), checks),
                 read_points("normals", group.normals(), {}, checks)};
        check_one_each("normals", hit.normals.size(), hit.hits.size(), "hits", checks);
        out.hits.push_back(std::move(hit));
    }
    checks.leave();
    checks.count(list, out.size(), limits::rays, "hits and misses in all");
    return out;
}

Object read_object(const v1::Object& in, const std::string& prefix, Checks& checks) {
    Object out{.id = checks.name(prefix + "id", in.id())};
    if (in.has_position()) {
        out.position = checks.point(prefix + "position", to_vec3(in.position()));
    }
    out.rays = read_rays(in, prefix, out.position.value_or(Vec3{}), checks);
    out.velocity = checks.point(prefix + "velocity", to_vec3(in.velocity()));
    out.loop = checks.name(prefix + "loop", in.loop());
    const double gain_db =
        checks.number(prefix + "gain_db", in.gain_db(), limits::min_gain_db, limits::max_gain_db);
    const double pitch = checks.number(prefix + "pitch", in.has_pitch() ? in.pitch() : 1, limits::min_pitch,
                                       limits::max_pitch);
    if (!checks.fault()) {
        out.gain = to_gain(Decibels{gain_db});
        out.pitch = static_cast<float>(pitch);
    }
    return out;
}

Object read_listed_object(const v1::Object& in, const std::string& prefix, Checks& checks) {
    if (in.id().empty()) {
        checks.refuse(prefix + "id", "is missing");
    }
    return read_object(in, prefix, checks);
}

void read_objects(const v1::Snapshot& in, Snapshot& out, Checks& checks) {
    if (!checks.count("objects", in.objects_size(), limits::objects, "entries")) {
        return;
    }
    std::size_t rays = 0;
    for (const v1::Object& object : in.objects()) {
        // To name each field of each object takes longer than to read it, so that is done only for a fault.
        Checks unnamed;
        rays += out.objects.emplace_back(read_listed_object(object, "", unnamed)).rays.size();
        if (unnamed.fault()) {
            read_listed_object(object, fmt::format("objects[{}].", out.objects.size() - 1), checks);
            return;
        }
    }
    checks.count("objects", rays, limits::rays, "hits and misses in all");
}

void read_mix(const v1::Snapshot& in, Snapshot& out, Checks& checks) {
    out.mixer = checks.name("mixer", in.mixer());
    out.soundscape = checks.name("soundscape", in.soundscape());
    out.layers = read_named_values("layers", in.layers(), checks);
    out.levels = read_named_values("levels", in.levels(), checks);
    out.volumes = read_named_values("volumes", in.volumes(), checks);
    out.soundscape_positions = read_positions("soundscape_positions", in.soundscape_positions(), checks);
}

/// From a Sound, or from the same fields of a Play.
Sound read_sound(const auto& in, const std::string& prefix, Checks& checks) {
    Sound out{.file = checks.name(prefix + "file", in.file(), limits::path_bytes),
              .entity_class = checks.name(prefix + "class", in.class_()),
              .channel = checks.name(prefix + "channel", in.channel()),
              .group = checks.name(prefix + "group", in.group())};
    if (in.has_sound_level()) {
        out.sound_level = checks.number(prefix + "sound_level", in.sound_level(), 0, limits::max_sound_level);
    }
    return out;
}

Snapshot read_snapshot(const v1::Snapshot& in, Checks& checks) {
    Snapshot out{.underwater = checks.number("underwater", in.underwater()),
                 .cover = checks.number("cover", in.cover()),
                 .paused = in.paused(),
                 .teleport = in.teleport(),
                 .variables = read_named_values("variables", in.variables(), checks)};
    if (in.has_height()) {
        out.height = checks.number("height", in.height());
    }
    read_poses(in, out, checks);
    const Vec3 origin = origin_of(in, out.position, checks);
    read_populations(in, origin, out, checks);
    out.rays = read_rays(in, "", origin, checks);
    read_objects(in, out, checks);
    read_mix(in, out, checks);
    constexpr double usual_scene_fade = 2;
    out.scene_fade =
        Seconds{checks.number("scene_fade", in.has_scene_fade() ? in.scene_fade() : usual_scene_fade, 0,
                              limits::scene_fade_seconds)};
    return out;
}

Play read_play(const v1::Play& in, Checks& checks) {
    Play out{.sound = read_sound(in, "play.", checks),
             .event = checks.name("play.event", in.event()),
             .object = checks.name("play.object", in.object()),
             .falloff = {in.falloff().begin(), in.falloff().end()},
             .ignore_zones = in.ignore_zones()};
    if (out.sound.file.empty() == out.event.empty()) {
        checks.refuse("play.file", out.event.empty() ? "is missing, and so is play.event"
                                                     : "and play.event are both there");
    }
    if (!out.object.empty() && out.event.empty()) {
        checks.refuse("play.object", "needs an event, and not a file");
    }
    if (in.has_position()) {
        out.position = checks.point("play.position", to_vec3(in.position()));
    }
    out.rays = read_rays(in, "play.", out.position.value_or(Vec3{}), checks);
    if (out.falloff.size() == 2) {
        checks.number("play.falloff[1]", out.falloff[1], checks.number("play.falloff[0]", out.falloff[0], 0));
    } else if (!out.falloff.empty()) {
        checks.refuse("play.falloff", "must be two distances");
    }
    const double gain_db =
        checks.number("play.gain_db", in.gain_db(), limits::min_gain_db, limits::max_gain_db);
    const double send = checks.number("play.send", in.has_send() ? in.send() : 1, 0, limits::max_send);
    const double pitch =
        checks.number("play.pitch", in.has_pitch() ? in.pitch() : 1, limits::min_pitch, limits::max_pitch);
    if (!checks.fault()) {
        out.gain = to_gain(Decibels{gain_db});
        out.send = {static_cast<float>(send)};
        out.pitch = static_cast<float>(pitch);
    }
    return out;
}

Variables read_variables(const v1::Variables& in, Checks& checks) {
    Variables out{.set = read_named_values("variables.set", in.set(), checks), .clear_all = in.clear_all()};
    if (checks.count("variables.clear", in.clear_size(), limits::names, "names")) {
        for (const std::string& name : in.clear()) {
            out.clear.push_back(checks.name("variables.clear", name));
        }
    }
    if (out.set.contains("")) {
        checks.refuse("variables.set", "has a variable with no name");
    }
    return out;
}

void check_tuning(const v1::ClientMessage& in, Checks& checks) {
    for (const std::string* const path : {&in.set().path(), &in.get().path(), &in.list().path(),
                                          &in.explain().path(), &in.hold().name(), &in.hold().kind()}) {
        checks.name("path", *path, limits::path_bytes);
    }
    checks.count("set.value", in.set().value().size(), limits::value_bytes, "bytes");
}

}  // namespace

Result<Message> decode(std::string_view bytes) {
    if (bytes.size() > limits::message_bytes) {
        return failure("it is {} bytes, and the limit is {}", bytes.size(), limits::message_bytes);
    }
    if (const auto counted = check_parts(bytes); !counted) {
        return failure(counted);
    }
    // Otherwise the library prints a line of its own for every string that is not UTF-8.
    const google::protobuf::LogSilencer silencer;
    // A usual snapshot is hundreds of small parts, and they all fit here.
    alignas(8) std::array<char, 32'768> room;
    google::protobuf::Arena arena(room.data(), room.size());
    v1::ClientMessage& in = *google::protobuf::Arena::CreateMessage<v1::ClientMessage>(&arena);
    if (!in.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
        return failure("it is not a roomtone.v1.ClientMessage{}",
                       bytes.starts_with('{') ? "; JSON goes to the web port" : ", or its text is not UTF-8");
    }

    Checks checks;
    Message out{.client_id = in.client_id(),
                .id = in.id(),
                .client_name = checks.name("client_name", in.client_name()),
                .scene = checks.name("scene", in.scene()),
                .token = checks.name("token", in.token())};
    if (in.has_sequence()) {
        out.sequence = in.sequence();
    }
    if (in.has_snapshot()) {
        out.body = read_snapshot(in.snapshot(), checks);
    } else if (in.has_play()) {
        out.body = read_play(in.play(), checks);
    } else if (in.has_zones()) {
        out.body = read_zones(in.zones(), checks);
    } else if (in.has_group_of()) {
        out.body = read_sound(in.group_of(), "group_of.", checks);
    } else if (in.has_acoustics_of()) {
        out.body = read_object(in.acoustics_of(), "acoustics_of.", checks);
    } else if (in.has_subscribe()) {
        const v1::Subscribe& topics = in.subscribe();
        out.body = Subscribe{topics.acoustics(), topics.mix(),    topics.warnings(),
                             topics.monitor(),   topics.listen(), topics.capture()};
    } else if (in.has_variables()) {
        out.body = read_variables(in.variables(), checks);
    } else if (in.has_clock()) {
        out.body = WeekTime{checks.number("clock", in.clock(), 0, seconds_in_week - 1)};
    } else if (in.has_status()) {
        out.body = StatusRequest{};
    } else if (in.body_case() >= v1::ClientMessage::kSet) {
        check_tuning(in, checks);
        out.body = Tuning{bytes};
    } else {
        checks.refuse("it", "has no snapshot, play or other body");
    }
    if (checks.fault()) {
        out.body = Invalid{*checks.fault(), in.has_snapshot()};
    }
    return out;
}

}  // namespace roomtone::wire
