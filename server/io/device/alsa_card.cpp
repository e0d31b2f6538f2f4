#include "io/device/alsa_card.h"

#include <algorithm>

#include <alsa/asoundlib.h>
#include <fmt/format.h>

#include "io/device/alsa_owned.h"

namespace roomtone {
namespace {

/// In the order of `Role`.
constexpr std::array<unsigned, max_speakers> positions{SND_CHMAP_FL,  SND_CHMAP_FR, SND_CHMAP_FC,
                                                       SND_CHMAP_LFE, SND_CHMAP_RL, SND_CHMAP_RR,
                                                       SND_CHMAP_SL,  SND_CHMAP_SR};

std::optional<Role> role_at(unsigned position) {
    const auto* const found = std::ranges::find(positions, position & SND_CHMAP_POSITION_MASK);
    return found == positions.end() ? std::nullopt
                                    : std::optional(static_cast<Role>(found - positions.begin()));
}

/// Cards with no master name their only fader otherwise.
snd_mixer_elem_t* main_fader(snd_mixer_t* mixer) {
    for (const std::string_view name : {"Master", "PCM", "Speaker"}) {
        for (auto* each = snd_mixer_first_elem(mixer); each; each = snd_mixer_elem_next(each)) {
            if (snd_mixer_selem_get_name(each) == name) {
                return each;
            }
        }
    }
    return nullptr;
}

/// Empty if it is on, and within a decibel of full level.
std::string state_of(snd_mixer_elem_t* fader) {
    int is_on = 1;
    long hundredths = 0;
    snd_mixer_selem_get_playback_switch(fader, SND_MIXER_SCHN_FRONT_LEFT, &is_on);
    snd_mixer_selem_get_playback_dB(fader, SND_MIXER_SCHN_FRONT_LEFT, &hundredths);
    if (is_on == 0 || hundredths <= SND_CTL_TLV_DB_GAIN_MUTE) {
        return "muted";
    }
    return hundredths < -100 ? fmt::format("at {:.0f} dB", static_cast<double>(hundredths) / 100) : "";
}

}  // namespace

std::vector<std::optional<Role>> wiring_of_card(const std::string& device, std::size_t channels) {
    const auto pcm = owned(
        [&](snd_pcm_t** out) {
            return snd_pcm_open(out, device.c_str(), SND_PCM_STREAM_PLAYBACK, SND_PCM_NONBLOCK);
        },
        snd_pcm_close);
    snd_pcm_chmap_query_t** const maps = pcm ? snd_pcm_query_chmaps(pcm.get()) : nullptr;
    std::vector<std::optional<Role>> wiring;
    // HDMI's maps are not fixed, and its driver starts with the usual order.
    for (auto* const* each = maps; each && *each && wiring.empty(); ++each) {
        if ((*each)->type == SND_CHMAP_TYPE_FIXED && (*each)->map.channels == channels) {
            const unsigned* const first = (*each)->map.pos;
            std::transform(first, first + channels, std::back_inserter(wiring), role_at);
        }
    }
    snd_pcm_free_chmaps(maps);
    return wiring;
}

std::string remark_on_mixer(int card) {
    const auto mixer = owned([](snd_mixer_t** out) { return snd_mixer_open(out, 0); }, snd_mixer_close);
    if (card < 0 || !mixer || snd_mixer_attach(mixer.get(), fmt::format("hw:{}", card).c_str()) < 0 ||
        snd_mixer_selem_register(mixer.get(), nullptr, nullptr) < 0 || snd_mixer_load(mixer.get()) < 0) {
        return "";
    }
    snd_mixer_elem_t* const fader = main_fader(mixer.get());
    const std::string state = fader ? state_of(fader) : "";
    return state.empty() ? ""
                         : fmt::format(
                               "the card's own mixer has {} {}; change that with `alsamixer -c {}`, and keep "
                               "it with `sudo alsactl store`",
                               snd_mixer_selem_get_name(fader), state, card);
}

}  // namespace roomtone
