#include <bitset>

#include "c/src/client.h"

using namespace roomtone::client;

namespace {

void write_sphere(Call& call, Writer out, const roomtone_zone& zone) {
    call.point("center", zone.center);
    call.number("radius", zone.radius, bounds::not_negative);
    out.vec3("Sphere.center", zone.center);
    out.number("Sphere.radius", zone.radius);
}

void write_box(Call& call, Writer out, const roomtone_zone& zone) {
    call.point("center", zone.center);
    for (const double side : coordinates(zone.size)) {
        call.number("a side of size", side, bounds::not_negative);
    }
    call.number("rotation", zone.rotation);
    out.vec3("Box.center", zone.center);
    out.vec3("Box.size", zone.size);
    out.number("Box.rotation", zone.rotation);
}

void write_prism(Call& call, Writer out, const roomtone_zone& zone) {
    call.number("point_count", zone.point_count, {3, bounds::zone_corners});
    if (!call.ok() || !call.present("points", zone.points)) {
        return;
    }
    const std::span<const double> points(zone.points, std::size_t{2} * zone.point_count);
    for (const double coordinate : points) {
        call.number("one of points", coordinate);
    }
    out.numbers("Prism.points", points);
    if (zone.has_bottom != 0) {
        call.number("bottom", zone.bottom);
        out.number("Prism.bottom", zone.bottom);
    }
    if (zone.has_top != 0 && call.ok()) {
        call.number("top", zone.top, {.min = zone.has_bottom != 0 ? zone.bottom : -bounds::magnitude});
        out.number("Prism.top", zone.top);
    }
}

void write_settings(Call& call, Writer& out, const roomtone_zone& zone) {
    const auto& known = bounds::zone_settings;
    std::bitset<known.size()> seen;
    std::size_t index = 0;
    for (const roomtone_named_value& setting :
         call.array("settings", zone.settings, zone.setting_count, known.size())) {
        call.enter("settings", index++);
        const std::string_view key = call.needed_name("name", setting.name);
        const std::size_t row = std::ranges::find(known, key, &bounds::ZoneSetting::key) - known.begin();
        if (row == known.size() || seen[row]) {
            call.refuse(ROOMTONE_ERROR_VALUE, "name is \"", key,
                        row == known.size() ? "\", which is no setting of a zone" : "\" for a second time");
            break;
        }
        seen[row] = true;
        call.number(key, setting.value, known.at(row).range);
        out.entry("Zone.settings", key, setting.value);
    }
    call.leave();
}

void write_zone(Call& call, Writer& out, const roomtone_zone& zone) {
    out.text("Zone.like", call.name("like", zone.like));
    out.text("Zone.reverb", call.name("reverb", zone.reverb));
    out.text("Zone.mixer", call.name("mixer", zone.mixer));
    out.text("Zone.soundscape", call.name("soundscape", zone.soundscape));
    call.number("shape", zone.shape, {ROOMTONE_SHAPE_INHERITED, ROOMTONE_SHAPE_PRISM});
    if (zone.shape == ROOMTONE_SHAPE_SPHERE) {
        write_sphere(call, {out, "Zone.sphere"}, zone);
    } else if (zone.shape == ROOMTONE_SHAPE_BOX) {
        write_box(call, {out, "Zone.box"}, zone);
    } else if (zone.shape == ROOMTONE_SHAPE_PRISM) {
        write_prism(call, {out, "Zone.prism"}, zone);
    }
    write_settings(call, out, zone);
    const auto positions = call.array("positions", zone.positions, zone.position_count, bounds::positions);
    for (std::uint32_t i = 0; i < positions.size(); ++i) {
        if ((zone.unset_positions >> i & 1U) == 0) {
            call.point("one of positions", positions[i]);
            out.position("Zone.positions", i, positions[i]);
        }
    }
}

void change_zone(Client& client, Call& call, Request::Kind kind, std::string_view id,
                 std::string_view bytes) {
    const std::string_view scene = client.frame.settings.scene.view();
    const std::hash<std::string_view> hash;
    const std::uint64_t key = std::rotl<std::uint64_t>(hash(scene), 31) + hash(id);
    const auto place = std::ranges::lower_bound(client.zones, key);
    const bool known = place != client.zones.end() && *place == key;
    const bool adds = kind == Request::Kind::put_zone && !known;
    call.within("zones", client.zones.size() + (adds ? 1 : 0), client.capacities.zones, "max_zones");
    if (!client.request(call, {.kind = kind, .scene = scene, .zone = id, .bytes = bytes})) {
        return;
    }
    if (adds) {
        client.zones.insert(place, key);
    } else if (kind == Request::Kind::remove_zone && known) {
        client.zones.erase(place);
    }
}

}  // namespace

roomtone_result roomtone_put_zone(roomtone_client* client, const roomtone_zone* zone) {
    return with(client, __func__, [&](Call& call) {
        if (call.present("zone", zone)) {
            const std::string_view id = call.needed_name("id", zone->id);
            Writer out = client->begin_encoding();
            out.text("Zone.id", id);
            write_zone(call, out, *zone);
            change_zone(*client, call, Request::Kind::put_zone, id, client->encoded);
        }
    });
}

roomtone_result roomtone_remove_zone(roomtone_client* client, const char* id) {
    return with(client, __func__, [&](Call& call) {
        change_zone(*client, call, Request::Kind::remove_zone, call.needed_name("id", id), "");
    });
}

roomtone_result roomtone_clear_zones(roomtone_client* client) {
    return with(client, __func__, [&](Call& call) {
        if (client->request(call, {.kind = Request::Kind::clear_zones})) {
            client->zones.clear();
        }
    });
}
