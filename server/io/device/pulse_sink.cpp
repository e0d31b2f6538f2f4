#include "io/device/pulse_sink.h"

#include <string_view>

#include <alsa/asoundlib.h>

#include "io/device/alsa_owned.h"

namespace roomtone {
namespace {

/// Null if there is no such field.
const char* field(snd_config_t* definition, const char* key) {
    snd_config_t* node = nullptr;
    const char* text = nullptr;
    return snd_config_search(definition, key, &node) == 0 && snd_config_get_string(node, &text) == 0
               ? text
               : nullptr;
}

void add_field(snd_config_t* definition, const char* key, const char* text) {
    if (snd_config_t* node = nullptr; text && snd_config_imake_string(&node, key, text) == 0) {
        snd_config_add(definition, node);
    }
}

}  // namespace

// The same plugin is a mixer too, whose volume has a value for each of the sink's channels.
std::optional<int> pulse_sink_channels(const char* alsa_name) {
    const auto pcm = owned(
        [&](snd_config_t** out) { return snd_config_search_definition(snd_config, "pcm", alsa_name, out); },
        snd_config_delete);
    const char* const type = pcm ? field(pcm.get(), "type") : nullptr;
    if (!type || std::string_view(type) != "pulse") {
        return std::nullopt;
    }
    const auto config =
        owned([](snd_config_t** out) { return snd_config_load_string(out, "ctl.sink.type pulse", 0); },
              snd_config_delete);
    snd_config_t* definition = nullptr;
    if (!config || snd_config_search(config.get(), "ctl.sink", &definition) < 0) {
        return std::nullopt;
    }
    add_field(definition, "server", field(pcm.get(), "server"));
    add_field(definition, "sink", field(pcm.get(), "device"));

    const auto mixer = owned(
        [&](snd_ctl_t** out) { return snd_ctl_open_lconf(out, "sink", 0, config.get()); }, snd_ctl_close);
    const auto volume = owned(snd_ctl_elem_info_malloc, snd_ctl_elem_info_free);
    if (!mixer || !volume) {
        return std::nullopt;
    }
    snd_ctl_elem_info_set_interface(volume.get(), SND_CTL_ELEM_IFACE_MIXER);
    snd_ctl_elem_info_set_name(volume.get(), "Master Playback Volume");
    const unsigned channels =
        snd_ctl_elem_info(mixer.get(), volume.get()) < 0 ? 0 : snd_ctl_elem_info_get_count(volume.get());
    return channels > 0 ? std::optional(static_cast<int>(channels)) : std::nullopt;
}

}  // namespace roomtone
