#include "app/record/flight_recorder.h"

#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/util/delimited_message_util.h>

#include "app/record/layout_codec.h"
#include "app/record/revision_codec.h"
#include "io/wire/lasting.h"
#include "io/wire/tuning.h"
#include "roomtone/v1/recording.pb.h"

namespace roomtone {
namespace {

namespace fs = std::filesystem;
namespace pb = google::protobuf;
using v1::recording::Entry;

/// About what an entry takes in memory, besides its bytes.
constexpr std::size_t entry_overhead = 72;

std::string delimited(const Entry& entry) {
    const std::size_t size = entry.ByteSizeLong();
    std::string bytes(pb::io::CodedOutputStream::VarintSize64(size) + size, '\0');
    pb::io::ArrayOutputStream stream(bytes.data(), static_cast<int>(bytes.size()));
    pb::util::SerializeDelimitedToZeroCopyStream(entry, &stream);
    return bytes;
}

std::size_t size_of(const SceneTexts& texts) {
    std::size_t size = texts.scene->size();
    for (const auto& [path, text] : texts.others) {
        size += text.size();
    }
    return size;
}

}  // namespace

// NOLINTNEXTLINE(modernize-pass-by-value): the caller needs its options too, so nothing could be moved.
FlightRecorder::FlightRecorder(std::span<const LoadedScene> scenes, const Controller::Options& options,
                               std::function<void(std::string)> write)
    : options_(options), write_(std::move(write)) {
    for (const LoadedScene& scene : scenes) {
        const Revision revision{.texts = scene.texts, .on_disk = fingerprint_of(scene.texts)};
        scenes_.push_back({scene.name, scene.file, revision, revision});
    }
    if (write_) {
        write_(opening());
    }
}

void FlightRecorder::message(std::string_view bytes, const wire::Message& message, const Sender& sender,
                             Seconds now) {
    now_ = now;
    Entry entry;
    v1::recording::Message& out = *entry.mutable_message();
    out.set_bytes(bytes.data(), bytes.size());
    if (v1::ClientMessage whole; !message.token.empty() && whole.ParseFromString(out.bytes())) {
        whole.clear_token();
        out.set_bytes(whole.SerializeAsString());
    }
    out.set_socket(sender.socket);
    out.set_datagram(sender.kind == Sender::Kind::datagram);
    const bool has_zones = std::holds_alternative<wire::Zones>(message.body);
    if (has_zones) {
        sockets_with_zones_.insert(sender.socket);
    }
    add(entry, has_zones || std::holds_alternative<wire::Variables>(message.body));
}

void FlightRecorder::parted(std::uint64_t socket) {
    if (sockets_with_zones_.erase(socket) > 0) {
        Entry entry;
        entry.set_parted(socket);
        add(entry, true);
    }
}

void FlightRecorder::revised(SceneId scene, const Revision& revision) {
    Scene& own = scenes_[index_of(scene)];
    Entry entry;
    entry.mutable_revision()->set_scene(static_cast<std::uint32_t>(scene));
    encode_revision(revision, own.last, folder_of(own.file), *entry.mutable_revision());
    own.last = revision;
    add(entry, true);
}

void FlightRecorder::closing() {
    Entry entry;
    entry.set_closing(true);
    add(entry);
}

void FlightRecorder::wish(const std::optional<SoundscapeWish>& wish) {
    if (std::exchange(wish_, wish) == wish) {
        return;
    }
    Entry entry;
    v1::recording::Wish& out = *entry.mutable_wish();
    if (wish) {
        out.set_known(true);
        out.set_run(wish->run);
        if (wish->soundscape) {
            out.set_soundscape(static_cast<std::uint32_t>(*wish->soundscape));
        }
        for (std::uint32_t slot = 0; slot < wish->positions.size(); ++slot) {
            if (const auto& position = wish->positions[slot]) {
                wire::fill(*position, (*out.mutable_positions())[slot]);
            }
        }
    }
    add(entry);
}

void FlightRecorder::loaded() {
    Entry entry;
    entry.set_loaded(true);
    add(entry);
}

void FlightRecorder::capped(std::size_t voices) {
    Entry entry;
    entry.set_voice_cap(voices);
    add(entry);
}

void FlightRecorder::applied(std::uint64_t block, const SceneInput& input) {
    if (const auto* const stall = std::get_if<StreamStall>(&input.input)) {
        Entry entry;
        v1::recording::Stall& out = *entry.mutable_stall();
        out.set_block(block);
        out.set_scene(static_cast<std::uint32_t>(input.scene));
        out.set_stream(static_cast<std::uint32_t>(stall->stream));
        out.set_stalled(stall->stalled);
        add(entry);
        return;
    }
    if (block != applied_block_) {
        end_applied();
    }
    applied_block_ = block;
    ++applied_count_;
}

void FlightRecorder::end_applied() {
    if (applied_count_ > 0) {
        Entry entry;
        entry.mutable_applied()->set_block(applied_block_);
        entry.mutable_applied()->set_count(std::exchange(applied_count_, 0));
        add(entry);
    }
}

void FlightRecorder::tick(Seconds now, std::uint64_t blocks) {
    now_ = now;
    Entry entry;
    entry.set_tick(blocks);
    add(entry);
    if (write_) {
        write_(std::exchange(unwritten_, {}));
    }
}

void FlightRecorder::add(Entry& entry, bool lasting) {
    end_applied();
    entry.set_time(now_.count());
    const std::string& bytes = kept_.emplace_back(Kept{delimited(entry), now_, lasting}).bytes;
    bytes_ += bytes.size() + entry_overhead;
    if (write_) {
        unwritten_ += bytes;
    }
    std::size_t fixed = zone_bytes_;
    for (const Scene& scene : scenes_) {
        fixed += size_of(scene.first.texts);
    }
    while (kept_.size() > 1 && (bytes_ + fixed > most_bytes || now_ - kept_.front().time > longest)) {
        drop_oldest();
    }
}

void FlightRecorder::drop_oldest() {
    const Kept& oldest = kept_.front();
    pb::io::ArrayInputStream stream(oldest.bytes.data(), static_cast<int>(oldest.bytes.size()));
    if (Entry entry; oldest.lasting && pb::util::ParseDelimitedFromZeroCopyStream(&entry, &stream, nullptr)) {
        if (entry.has_revision()) {
            Scene& scene = scenes_[entry.revision().scene()];
            scene.first = decode_revision(entry.revision(), scene.first, folder_of(scene.file));
            scene.first.replaced.clear();
        } else if (!fold_variables(entry)) {
            fold_zones(entry);
        }
    }
    dropped_at_ = oldest.time;
    bytes_ -= oldest.bytes.size() + entry_overhead;
    kept_.pop_front();
}

bool FlightRecorder::fold_variables(const Entry& entry) {
    const auto message = wire::decode(entry.message().bytes());
    const auto* const changes = message ? std::get_if<wire::Variables>(&message->body) : nullptr;
    if (changes) {
        // One that is refused now was refused then.
        std::ignore = variables_.change(*changes);
    }
    return changes != nullptr;
}

void FlightRecorder::fold_zones(const Entry& entry) {
    if (entry.has_parted()) {
        for (const auto& [key, bytes] : zones_[entry.parted()]) {
            zone_bytes_ -= key.size() + bytes.size();
        }
        zones_.erase(entry.parted());
        return;
    }
    v1::ClientMessage all;
    all.ParseFromString(entry.message().bytes());
    const auto keep = [&](const std::string& id, const auto& say) {
        v1::ClientMessage one;
        one.set_client_id(all.client_id());
        one.set_scene(all.scene());
        say(*one.mutable_zones());
        Entry alone;
        alone.mutable_message()->set_socket(entry.message().socket());
        alone.mutable_message()->set_bytes(one.SerializeAsString());
        const std::string key = fmt::format("{} {} {}", all.client_id(), in_quotes(all.scene()), id);
        auto& zones = zones_[entry.message().socket()];
        if (const auto old = zones.extract(key)) {
            zone_bytes_ -= key.size() + old.mapped().size();
        }
        // Only the removal of one of a scene's own zones lasts, and a game may go through any number of ids.
        const auto names_it = [&](const Scene& scene) { return scene.first.texts.scene->contains(id); };
        if (zone_bytes_ < most_bytes / 2 &&
            (one.zones().remove().empty() || std::ranges::any_of(scenes_, names_it))) {
            zone_bytes_ += key.size() + (zones[key] = delimited(alone)).size();
        }
    };
    for (const std::string& id : all.zones().remove()) {
        keep(id, [&](v1::Zones& zones) { zones.add_remove(id); });
    }
    for (const v1::Zone& zone : all.zones().put()) {
        keep(zone.id(), [&](v1::Zones& zones) { *zones.add_put() = zone; });
    }
}

std::string FlightRecorder::opening() const {
    Entry entry;
    entry.set_time(dropped_at_.value_or(Seconds{}).count());
    v1::recording::Opening& out = *entry.mutable_opening();
    out.set_format(recording_format);
    out.set_seed(options_.seed);
    encode_layout(options_.layout, out);
    out.set_partial(dropped_at_.has_value());
    const fs::path home = fs::absolute(folder_of(scenes_.front().file)).lexically_normal();
    for (const Scene& scene : scenes_) {
        v1::recording::Scene& added = *out.add_scenes();
        added.set_name(scene.name);
        added.set_file(fs::absolute(scene.file).lexically_normal().lexically_proximate(home).string());
        encode_revision(scene.first, {}, folder_of(scene.file), *added.mutable_revision());
    }
    return std::string(recording_mark) + delimited(entry);
}

std::pair<std::string, Seconds> FlightRecorder::recording() {
    end_applied();
    std::string file = opening();
    if (Entry entry; !variables_.lasting().empty()) {
        entry.mutable_message()->set_bytes(wire::encode_variables(variables_.lasting()));
        file += delimited(entry);
    }
    file.reserve(file.size() + zone_bytes_ + bytes_);
    for (const auto& [socket, zones] : zones_) {
        for (const auto& [key, bytes] : zones) {
            file += bytes;
        }
    }
    for (const Kept& entry : kept_) {
        file += entry.bytes;
    }
    return {std::move(file), now_ - dropped_at_.value_or(Seconds{})};
}

}  // namespace roomtone
