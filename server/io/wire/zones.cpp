#include "io/wire/zones.h"

#include <algorithm>

#include "core/base/text.h"

namespace roomtone::wire {
namespace {

Box read_box(const v1::Box& in, Checks& checks) {
    const Box box{checks.point("box.center", to_vec3(in.center())),
                  checks.point("box.size", to_vec3(in.size())), checks.number("box.rotation", in.rotation())};
    if (std::min({box.size.x, box.size.y, box.size.z}) < 0) {
        checks.refuse("box.size", "is negative");
    }
    return box;
}

Prism read_prism(const v1::Prism& in, Checks& checks) {
    Prism prism{.bottom = in.has_bottom() ? checks.number("prism.bottom", in.bottom()) : -limits::magnitude};
    prism.top = in.has_top() ? checks.number("prism.top", in.top(), prism.bottom) : limits::magnitude;
    if (in.points_size() % 2 != 0 || in.points_size() < 6) {
        checks.refuse("prism.points", fmt::format("has {} numbers, which is not three or more whole pairs",
                                                  in.points_size()));
    } else if (checks.count("prism.points", in.points_size() / 2, limits::zone_corners, "corners")) {
        for (int i = 0; i < in.points_size(); i += 2) {
            prism.outline.push_back({checks.number("prism.points", in.points(i)),
                                     checks.number("prism.points", in.points(i + 1))});
        }
    }
    return prism;
}

void read_settings(const v1::Zone& in, ZoneEdit& out, Checks& checks) {
    static const auto fields = [] {
        std::vector all(zone_fields.begin(), zone_fields.end());
        all.append_range(wall_fields);
        return all;
    }();
    const auto key_of = [](const Field<Zone>& field) { return field.parameter.key; };
    for (const auto& [key, value] :
         std::map<std::string, double>(in.settings().begin(), in.settings().end())) {
        const auto field = std::ranges::find(fields, key, key_of);
        if (field == fields.end()) {
            std::vector<std::string_view> keys(fields.size());
            std::ranges::transform(fields, keys.begin(), key_of);
            checks.refuse("settings",
                          fmt::format("has no key {}; {}", in_quotes(checks.name("settings", key)),
                                      suggest(key, keys)));
            return;
        }
        out.settings.emplace_back(
            std::get<double Zone::*>(field->member),
            checks.number("settings." + key, value, field->parameter.min, field->parameter.max));
    }
}

ZoneEdit read_zone(const v1::Zone& in, Checks& checks) {
    ZoneEdit out{.id = checks.name("id", in.id()),
                 .like = checks.name("like", in.like()),
                 .reverb = checks.name("reverb", in.reverb()),
                 .mixer = checks.name("mixer", in.mixer()),
                 .soundscape = checks.name("soundscape", in.soundscape()),
                 .positions = read_positions("positions", in.positions(), checks)};
    if (out.id.empty()) {
        checks.refuse("id", "is missing");
    }
    if (in.has_sphere()) {
        out.shape = Sphere{checks.point("sphere.center", to_vec3(in.sphere().center())),
                           checks.number("sphere.radius", in.sphere().radius(), 0)};
    } else if (in.has_box()) {
        out.shape = read_box(in.box(), checks);
    } else if (in.has_prism()) {
        out.shape = read_prism(in.prism(), checks);
    }
    read_settings(in, out, checks);
    return out;
}

}  // namespace

Positions read_positions(std::string_view field, const google::protobuf::Map<std::uint32_t, v1::Vec3>& in,
                         Checks& checks) {
    Positions positions;
    for (const auto& [slot, position] : in) {
        if (slot < positions.size()) {
            positions.at(slot) = checks.point(fmt::format("{}[{}]", field, slot), to_vec3(position));
        } else {
            checks.refuse(field,
                          fmt::format("has a position past the last, which is {}", positions.size() - 1));
        }
    }
    return positions;
}

Zones read_zones(const v1::Zones& in, Checks& checks) {
    Zones out;
    if (!checks.count("zones.put", in.put_size(), limits::game_zones, "zones") ||
        !checks.count("zones.remove", in.remove_size(), limits::game_zones, "ids")) {
        return out;
    }
    for (const std::string& id : in.remove()) {
        out.remove.push_back(checks.name("zones.remove", id));
    }
    for (const v1::Zone& zone : in.put()) {
        checks.enter("zones.put", out.put.size());
        out.put.push_back(read_zone(zone, checks));
    }
    checks.leave();
    return out;
}

}  // namespace roomtone::wire
