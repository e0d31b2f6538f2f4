#include "c/src/snapshot.h"

namespace roomtone::client {
namespace {

void write_pose(Writer out, const roomtone_pose& pose) {
    out.vec3("Pose.position", pose.position);
    out.vec3_unless_zero("Pose.forward", pose.forward);
    out.vec3_unless_zero("Pose.up", pose.up);
    out.vec3_unless_zero("Pose.velocity", pose.velocity);
}

void write_settings(Writer& out, const Settings& settings) {
    write_pose({out, "Snapshot.listener"}, settings.listener);
    if (settings.character) {
        write_pose({out, "Snapshot.character"}, *settings.character);
    }
    if (settings.height) {
        out.number("Snapshot.height", *settings.height);
    }
    if (settings.scene_fade) {
        out.number("Snapshot.scene_fade", *settings.scene_fade);
    }
    out.number_unless_zero("Snapshot.underwater", settings.underwater);
    out.number_unless_zero("Snapshot.cover", settings.cover);
    out.flag("Snapshot.paused", settings.paused);
    out.text("Snapshot.mixer", settings.mixer.view());
    out.text("Snapshot.soundscape", settings.soundscape.view());
    for (std::uint32_t i = 0; i < settings.positions.size(); ++i) {
        if (const auto& position = settings.positions.at(i)) {
            out.position("Snapshot.soundscape_positions", i, *position);
        }
    }
}

void write_table(Writer& out, Tag<Type::named_values> field, const Table& table) {
    for (const Table::Entry& entry : table.entries.all()) {
        out.entry(field, entry.name.view(), entry.value);
    }
}

void write_populations(Writer& snapshot, const Populations& populations, const roomtone_vec3& origin) {
    std::string_view arrays;
    const auto next = [&](std::size_t count) {
        const std::string_view bytes = arrays.substr(0, count * sizeof(float));
        arrays.remove_prefix(bytes.size());
        return bytes;
    };
    for (const Populations::Entry& entry : populations.entries()) {
        arrays = populations.arrays_of(entry);
        Writer out(snapshot, "Snapshot.populations");
        out.text("Population.kind", entry.kind.view());
        out.text("Population.state", entry.state.view());
        if (coordinates(*entry.origin) != coordinates(origin)) {
            out.vec3("Population.origin", *entry.origin);
        }
        out.raw_floats("Population.offsets", next(3 * entry.count));
        out.raw_floats("Population.counts", next(entry.has_counts ? entry.count : 0));
        if (entry.has_ids) {
            auto ids = out.integers("Population.ids");
            for (std::size_t i = 0; i < entry.count; ++i) {
                std::uint32_t id = 0;
                std::memcpy(&id, next(1).data(), sizeof(id));
                ids.add_element(id);
            }
        }
    }
}

void write_objects(Writer& snapshot, std::span<const roomtone_object> objects, Cast& cast) {
    for (const roomtone_object& object : objects) {
        Writer out(snapshot, "Snapshot.objects");
        out.text("Object.id", object.id);
        if (object.at_emitter == 0) {
            out.vec3("Object.position", object.position);
        }
        out.vec3_unless_zero("Object.velocity", object.velocity);
        out.text("Object.loop", object.loop);
        out.number_unless_zero("Object.gain_db", object.gain_db);
        out.number_unless_zero("Object.pitch", object.pitch);
        if (auto rays = cast.objects.extract(object.id)) {
            write_rays(out, object_rays, rays.mapped());
        }
    }
}

}  // namespace

Message snapshot_of(const Frame& frame, Cast cast) {
    Message message{"ClientMessage.snapshot", "", std::string(frame.settings.scene.view())};
    Writer out(message.body);
    write_settings(out, frame.settings);
    out.flag("Snapshot.teleport", frame.teleport);
    write_table(out, "Snapshot.variables", frame.tables[Frame::variables]);
    write_table(out, "Snapshot.layers", frame.tables[Frame::layers]);
    write_table(out, "Snapshot.levels", frame.tables[Frame::levels]);
    write_table(out, "Snapshot.volumes", frame.tables[Frame::volumes]);

    // Misses have no origin of their own, so they all get that of the newest.
    const roomtone_vec3& here = frame.settings.listener.position;
    roomtone_vec3 origin = here;
    for (const Ray& ray : cast.listener) {
        origin = ray.hit ? origin : *ray.origin;
    }
    if (coordinates(origin) != coordinates(here)) {
        out.vec3("Snapshot.origin", origin);
    }
    const bool has_rays = !cast.listener.empty() || !cast.objects.empty();
    write_rays(out, snapshot_rays, cast.listener, origin);
    write_populations(out, frame.populations, origin);
    write_objects(out, frame.objects.unpack(), cast);

    // The state alone always fits. Thousands of long names of materials might not.
    constexpr std::size_t envelope_bytes = 1'024;
    if (has_rays && message.body.size() + envelope_bytes > bounds::message_bytes) {
        return snapshot_of(frame, {});
    }
    return message;
}

}  // namespace roomtone::client
