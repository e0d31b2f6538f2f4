#include "app/tune/monitor.h"

#include <bit>
#include <ranges>

#include "app/tune/stereo_mix.h"
#include "core/resolve/branch_tree.h"
#include "io/wire/tuning.h"

namespace roomtone {
namespace {

static_assert(std::endian::native == std::endian::little, "Audio's samples are sent as they are in memory");

constexpr std::size_t most_played = 200;
constexpr std::size_t most_members = 2'048;
constexpr std::size_t most_rays = 256;
constexpr std::size_t most_zones = 256;
/// As long as the time between two Monitors can be.
constexpr std::size_t ticks_in_a_peak = 4;

template <typename Sample>
std::string bytes_of(const std::vector<Sample>& samples) {
    return {reinterpret_cast<const char*>(samples.data()), samples.size() * sizeof(Sample)};
}

/// Every `stride`th of them, measured from the listener.
void add_points(const wire::Points& points, std::size_t stride, Vec3 listener,
                google::protobuf::RepeatedField<float>& out) {
    for (std::size_t i = 0; i < points.size(); i += stride) {
        const Vec3 offset = points.origin - listener + points[i];
        for (const double coordinate : {offset.x, offset.y, offset.z}) {
            out.Add(static_cast<float>(coordinate));
        }
    }
}

void add_populations(const wire::Snapshot& snapshot, v1::Monitor& out) {
    for (const wire::Population& population : snapshot.populations) {
        const std::size_t share = std::max<std::size_t>(most_members / snapshot.populations.size(), 1);
        const std::size_t stride = std::max<std::size_t>((population.offsets.size() + share - 1) / share, 1);
        v1::Population& added = *out.add_populations();
        added.set_kind(population.kind);
        added.set_state(population.state);
        add_points(population.offsets, stride, snapshot.position, *added.mutable_offsets());
        for (std::size_t i = 0; i < population.counts.size(); i += stride) {
            added.add_counts(population.counts[i] * static_cast<float>(stride));
        }
    }
}

void add_rays(const PlaceSensors& sensors, Vec3 listener, v1::Monitor& out) {
    std::map<std::string, v1::Rays*> by_material;
    std::size_t count = 0;
    for (const PlaceSensors::Cast& cast : sensors.last_casts() | std::views::reverse) {
        const std::size_t stride = (cast.rays.size() + most_rays - 1) / most_rays;
        for (const wire::Rays& rays : cast.rays.hits) {
            v1::Rays*& added = by_material[rays.material];
            added = added ? added : out.add_rays();
            added->set_material(rays.material);
            add_points(rays.hits, stride, listener, *added->mutable_hits());
        }
        add_points(cast.rays.misses, stride, listener, *out.mutable_misses());
        count += cast.rays.size();
        if (count >= most_rays) {
            return;
        }
    }
}

void add_mix(const wire::Mix& mix, v1::Monitor& out) {
    const Scene& scene = *mix.scene;
    const Report& report = *mix.report;
    BranchTree tree(scene.branches);
    tree.update(report.signals);
    for (std::uint32_t i = 0; i < scene.branches.size(); ++i) {
        (*out.mutable_branches())[printable(scene.branches[i].name)] = tree.weight_of(BranchId{i});
    }
    for (std::size_t i = 0; i < scene.desk.rules.size(); ++i) {
        const GroupId group = scene.desk.rules[i].group;
        const std::string name = printable(scene.desk.groups[group].name);
        // The engine notes the loudest sound after the mixer, but before layers and ducking.
        if (const float mixer = report.desk.groups[index_of(group)].unlayered; report.loudest[i] > 0) {
            double& meter = (*out.mutable_meters())[name];
            meter = std::max<double>(
                meter, report.loudest[i] * mix.group_gains[index_of(group)].value / std::max(mixer, 1e-6F));
        }
        if (report.desk.ducks[i] != 1) {
            (*out.mutable_ducks())[name] = report.desk.ducks[i];
        }
    }
    for (const auto& [position, gain, emitter, caller] :
         std::span(report.voices).first(report.voices_placed)) {
        v1::Voice& voice = *out.add_voices();
        wire::fill(position, *voice.mutable_position());
        voice.set_gain(gain.value);
        if (emitter || caller) {
            voice.set_sound(emitter ? scene.emitters[*emitter].sound.path : scene.caller(*caller).sound.path);
        }
    }
}

}  // namespace

bool Monitor::wants_audio() const {
    return std::ranges::any_of(
        std::array{&wire::Subscribe::monitor, &wire::Subscribe::listen, &wire::Subscribe::capture},
        [&](Subscriptions::Topic topic) { return controller_.subscriptions().anyone_wants(topic); });
}

void Monitor::hear(std::uint64_t index, const Block& block) {
    if (index != first_block_ + audio_.size() / speakers_ / block_frames) {
        send_audio();
        first_block_ = index;
    }
    for (std::size_t frame = 0; frame < block_frames; ++frame) {
        for (const Channel& speaker : std::span(block.speakers).first(speakers_)) {
            audio_.push_back(speaker[frame]);
        }
    }
    for (std::size_t speaker = 0; speaker < speakers_; ++speaker) {
        peaks_.back()[speaker] = std::max(peaks_.back()[speaker], peak_of(block.speakers[speaker]));
    }
}

void Monitor::tick(Seconds now, std::uint32_t revision) {
    note_starts();
    send_audio();
    if (now >= resting_until_) {
        controller_.subscriptions().publish(&wire::Subscribe::monitor, now, [&](std::uint32_t id) {
            // A scene with thousands of signals would otherwise keep the control and web threads busy.
            constexpr double bytes_a_second = 500'000;
            std::string bytes = encode(id, revision);
            resting_until_ = now + Seconds{static_cast<double>(bytes.size()) / bytes_a_second};
            return bytes;
        });
    }
    peaks_.emplace_back();
    if (peaks_.size() > ticks_in_a_peak) {
        peaks_.pop_front();
    }
}

void Monitor::send_audio() {
    if (audio_.empty()) {
        return;
    }
    for (const bool whole : {false, true}) {
        controller_.subscriptions().send(
            whole ? &wire::Subscribe::capture : &wire::Subscribe::listen, [&](std::uint32_t id) {
                v1::ServerMessage message;
                message.set_id(id);
                v1::Audio& audio = *message.mutable_audio();
                audio.set_first_frame(static_cast<double>(first_block_ * block_frames));
                audio.set_channels(whole ? static_cast<std::uint32_t>(speakers_) : 2);
                *(whole ? audio.mutable_floats() : audio.mutable_integers()) =
                    whole ? bytes_of(audio_) : bytes_of(in_stereo(audio_, controller_.options().layout));
                return message.SerializeAsString();
            });
    }
    first_block_ += audio_.size() / speakers_ / block_frames;
    audio_.clear();
}

void Monitor::note_starts() {
    Edition& edition = controller_.heard();
    const PreparedScene& prepared = edition.stage->prepared();
    const Report& report = edition.stage->report();
    const auto& [ring, count] = report.starts;
    for (std::uint64_t i = std::max(std::exchange(edition.starts_seen, count),
                                    count - std::min<std::uint64_t>(count, ring.size()));
         i < count; ++i) {
        const auto& [clip, id] = ring[i % ring.size()];
        Played& played = history_.emplace_back(Played{report.output.time});
        if (id) {
            const Caller& caller = prepared.scene.caller(*id);
            const auto pool = std::span(prepared.pool_clips).subspan(caller.first_clip, caller.clip_count);
            const auto found = std::ranges::find(pool, clip, &std::shared_ptr<const Clip>::get);
            played.sound = caller.sound.path;
            played.file = prepared.scene.clips[caller.first_clip + (found - pool.begin())].source.file;
        } else if (const ClipRequest* const request =
                       controller_.playing().plays().cache().request_for(clip)) {
            played.file = request->file;
        }
        ++played_;
    }
    history_.erase(history_.begin(),
                   history_.end() - static_cast<std::ptrdiff_t>(std::min(history_.size(), most_played)));
}

void Monitor::tell_history(v1::History& out) const {
    for (const auto& [time, sound, file] : history_) {
        v1::Played& added = *out.add_played();
        added.set_time(time.count());
        added.set_sound(sound);
        added.set_file(printable(file));
    }
}

std::string Monitor::encode(std::uint32_t id, std::uint32_t revision) {
    v1::ServerMessage message;
    message.set_id(id);
    v1::Monitor& out = *message.mutable_monitor();
    const wire::Status status = controller_.status();
    wire::fill(status, true, *out.mutable_status());
    out.set_revision(revision);
    out.set_played(played_);
    add_mix(status.mix, out);
    const Edition& heard = controller_.heard();
    for (const auto& [path, level] : levels_.of(heard, heard.stage->report())) {
        (*out.mutable_meters())[path] = level;
    }
    for (std::size_t speaker = 0; speaker < speakers_; ++speaker) {
        out.add_peaks(
            std::ranges::max(peaks_, {}, [&](const auto& peaks) { return peaks[speaker]; })[speaker]);
    }

    StageManager& playing = controller_.playing();
    if (const wire::Snapshot* const snapshot = playing.snapshot()) {
        const Axes& axes = playing.edition()->scene().world.axes;
        wire::fill(snapshot->position, *out.mutable_listener()->mutable_position());
        wire::fill(snapshot->forward.value_or(axes.world.forward),
                   *out.mutable_listener()->mutable_forward());
        wire::fill(snapshot->up.value_or(axes.world.up), *out.mutable_listener()->mutable_up());
        add_populations(*snapshot, out);
        add_rays(playing.frames().sensors(), snapshot->position, out);
        for (const Zone* const zone : playing.zones().audible()) {
            if (zone->enabled && std::cmp_less(out.zones_size(), most_zones)) {
                wire::fill(*zone, axes, *out.add_zones());
            }
        }
    }
    return message.SerializeAsString();
}

}  // namespace roomtone
