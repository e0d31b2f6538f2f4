#include "c/src/client.h"

using namespace roomtone::client;

namespace {

template <typename Target>
roomtone_result set_number(roomtone_client* client, const char* function, const char* field,
                           Target Settings::* target, double value) {
    return with(client, function, [&](Call& call) {
        call.number(field, value);
        if (call.ok()) {
            client->frame.settings.*target = value;
        }
    });
}

roomtone_result set_name(roomtone_client* client, const char* function, Name Settings::* target,
                         const char* text) {
    return with(client, function, [&](Call& call) {
        if (const std::string_view name = call.name("name", text); call.ok()) {
            client->frame.settings.*target = Name(name);
        }
    });
}

roomtone_result set_entry(roomtone_client* client, const char* function, Frame::Tables which,
                          const char* text, double value) {
    return with(client, function, [&](Call& call) {
        const std::string_view name = call.needed_name("name", text);
        call.number(name, value);
        if (!call.ok()) {
            return;
        }
        Table& table = client->frame.tables.at(which);
        if (Table::Entry* const entry = table.find(name)) {
            table.changed = table.changed || entry->value != value;
            entry->value = value;
        } else if (call.within("names", table.entries.size() + 1, bounds::names, "the limit") &&
                   client->has_room(call, 0, Table::entry_wire_bytes)) {
            table.entries.add({Name(name), value});
            table.changed = true;
        }
    });
}

void forget(Frame& frame, std::uint32_t what, std::optional<std::string_view> name) {
    for (const auto& [flag, which] : {std::pair{ROOMTONE_VARIABLES, Frame::variables},
                                      {ROOMTONE_LAYERS, Frame::layers},
                                      {ROOMTONE_LEVELS, Frame::levels},
                                      {ROOMTONE_VOLUMES, Frame::volumes}}) {
        if ((what & flag) != 0) {
            Table& table = frame.tables.at(which);
            if (!name) {
                table.entries.clear();
            } else if (Table::Entry* const entry = table.find(*name)) {
                table.entries.remove(*entry);
            }
            table.changed = true;
        }
    }
    if ((what & ROOMTONE_POPULATIONS) != 0) {
        frame.populations.forget(name);
    }
    if ((what & ROOMTONE_HEIGHT) != 0) {
        frame.settings.height.reset();
    }
}

}  // namespace

roomtone_result roomtone_set_listener(roomtone_client* client, const roomtone_pose* pose) {
    return with(client, __func__, [&](Call& call) {
        if (call.present("pose", pose) && call.pose(*pose)) {
            client->frame.settings.listener = *pose;
        }
    });
}

roomtone_result roomtone_set_character(roomtone_client* client, const roomtone_pose* pose) {
    return with(client, __func__, [&](Call& call) {
        if (!pose || call.pose(*pose)) {
            client->frame.settings.character = pose ? std::optional(*pose) : std::nullopt;
        }
    });
}

roomtone_result roomtone_teleport(roomtone_client* client) {
    return with(client, __func__, [&](Call&) { client->frame.teleport = true; });
}

roomtone_result roomtone_set_height(roomtone_client* client, double height) {
    return set_number(client, __func__, "height", &Settings::height, height);
}

roomtone_result roomtone_set_underwater(roomtone_client* client, double amount) {
    return set_number(client, __func__, "amount", &Settings::underwater, amount);
}

roomtone_result roomtone_set_cover(roomtone_client* client, double thickness) {
    return set_number(client, __func__, "thickness", &Settings::cover, thickness);
}

roomtone_result roomtone_set_paused(roomtone_client* client, int32_t paused) {
    return with(client, __func__, [&](Call&) { client->frame.settings.paused = paused != 0; });
}

roomtone_result roomtone_set_scene(roomtone_client* client, const char* name, double fade) {
    return with(client, __func__, [&](Call& call) {
        const std::string_view scene = call.name("name", name);
        call.number("fade", fade, bounds::scene_fade);
        if (call.ok()) {
            client->frame.settings.scene = Name(scene);
            client->frame.settings.scene_fade = fade;
        }
    });
}

roomtone_result roomtone_set_mixer(roomtone_client* client, const char* name) {
    return set_name(client, __func__, &Settings::mixer, name);
}

roomtone_result roomtone_set_soundscape(roomtone_client* client, const char* name) {
    return set_name(client, __func__, &Settings::soundscape, name);
}

roomtone_result roomtone_set_soundscape_position(roomtone_client* client, uint32_t index,
                                                 const roomtone_vec3* position) {
    return with(client, __func__, [&](Call& call) {
        call.number("index", index, {0, bounds::positions - 1});
        if (const auto checked = call.optional_point("position", position); call.ok()) {
            client->frame.settings.positions.at(index) = checked;
        }
    });
}

roomtone_result roomtone_set_variable(roomtone_client* client, const char* name, double value) {
    return set_entry(client, __func__, Frame::variables, name, value);
}

roomtone_result roomtone_set_layer(roomtone_client* client, const char* name, double amount) {
    return set_entry(client, __func__, Frame::layers, name, amount);
}

roomtone_result roomtone_set_level(roomtone_client* client, const char* group, double gain) {
    return set_entry(client, __func__, Frame::levels, group, gain);
}

roomtone_result roomtone_set_volume(roomtone_client* client, const char* name, double gain) {
    return set_entry(client, __func__, Frame::volumes, name, gain);
}

roomtone_result roomtone_forget(roomtone_client* client, uint32_t what, const char* name) {
    return with(client, __func__, [&](Call& call) {
        call.number("what", what, {0, 2 * ROOMTONE_HEIGHT - 1});
        if (const std::string_view checked = call.name("name", name); call.ok()) {
            forget(client->frame, what, checked.empty() ? std::nullopt : std::optional(checked));
        }
    });
}

roomtone_result roomtone_subscribe(roomtone_client* client, uint32_t what) {
    return with(client, __func__, [&](Call& call) {
        call.number("what", what, {0, 2 * ROOMTONE_SUBSCRIBE_WARNINGS - 1});
        if (call.ok()) {
            client->frame.settings.subscription = what;
        }
    });
}
