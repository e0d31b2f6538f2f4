#include "c/src/zone_book.h"

#include <utility>

#include <protozero/pbf_reader.hpp>

namespace roomtone::client {
namespace {

/// A removal is remembered in case it was of one of the scene's own zones, which only the daemon knows.
constexpr std::size_t remembered_removals = 4'096;
/// The largest zones then still fit in one.
constexpr std::size_t most_in_a_message = 512;

/// All in a zone that the scene could fault: the names that it uses, and where its shape comes from.
std::string demands_of(std::string_view id, const std::string& zone) {
    std::string demands;
    std::string_view shape_from = id;
    for (protozero::pbf_reader in(zone); in.next();) {
        const std::uint32_t field = in.tag();
        const protozero::data_view value = in.get_view();
        if (field == tag("Zone.sphere") || field == tag("Zone.box") || field == tag("Zone.prism")) {
            shape_from = {};
        } else if (field == tag("Zone.like") || field == tag("Zone.reverb") || field == tag("Zone.mixer") ||
                   field == tag("Zone.soundscape")) {
            demands.append(1, static_cast<char>(field)).append(value.data(), value.size()).push_back('\0');
        }
    }
    return demands.append(1, '\0').append(shape_from);
}

/// Messages that each hold changes of one sort.
class Batches {
public:
    /// For one more change.
    Writer writer_for(const std::string& scene, std::string sort) {
        Open& open = open_[{scene, std::move(sort)}];
        if (open.count % most_in_a_message == 0) {
            open = {messages.size(), 0};
            messages.push_back({"ClientMessage.zones", "", scene});
        }
        ++open.count;
        return Writer(messages[open.place].body);
    }

    std::vector<Message> messages;

private:
    struct Open {
        std::size_t place = 0;
        std::size_t count = 0;
    };

    std::map<std::pair<std::string, std::string>, Open> open_;
};

}  // namespace

void ZoneBook::apply(const Request& request) {
    if (request.kind == Request::Kind::clear_zones) {
        for (auto entry = entries_.begin(); entry != entries_.end(); ++entry) {
            if (!entry->second.zone.empty()) {
                remove(entry);
            }
        }
    } else {
        const auto entry =
            entries_.try_emplace(Key(request.scene, request.zone), Entry{.age = next_age_++}).first;
        if (request.kind == Request::Kind::remove_zone) {
            remove(entry);
        } else if (entry->second.zone != request.bytes) {
            entry->second.zone = request.bytes;
            entry->second.was_put = true;
            unsent_.emplace(entry->second.age, entry);
        }
    }
}

void ZoneBook::remove(Entries::iterator entry) {
    entry->second.zone.clear();
    unsent_.emplace(entry->second.age, entry);
    ++removals_;
}

void ZoneBook::forget_unsent() {
    unsent_.clear();
    forget_old_removals();
}

void ZoneBook::rewind() {
    for (auto entry = entries_.begin(); entry != entries_.end(); ++entry) {
        entry->second.daemon_has_it = false;
        unsent_.emplace(entry->second.age, entry);
    }
}

std::vector<Message> ZoneBook::take(bool with_unnamed) {
    Batches removals;
    Batches puts;
    std::erase_if(unsent_, [&](const auto& change) {
        const auto& [scene, id] = change.second->first;
        Entry& entry = change.second->second;
        if (scene.empty() && !with_unnamed) {
            return false;
        }
        const bool is_new = !std::exchange(entry.daemon_has_it, !entry.zone.empty());
        if (entry.zone.empty()) {
            removals.writer_for(scene, "").text("Zones.remove", id);
        } else {
            // Only a new zone can be one too many.
            puts.writer_for(scene, (is_new ? '+' : '=') + demands_of(id, entry.zone))
                .message("Zones.put", entry.zone);
        }
        return true;
    });
    forget_old_removals();
    // Removals go first, to make room.
    std::ranges::move(puts.messages, std::back_inserter(removals.messages));
    return std::move(removals.messages);
}

void ZoneBook::forget_old_removals() {
    if (removals_ < remembered_removals) {
        return;
    }
    removals_ = 0;
    std::vector<Entries::iterator> removed;
    for (auto entry = entries_.begin(); entry != entries_.end(); ++entry) {
        if (entry->second.zone.empty() && !unsent_.contains(entry->second.age)) {
            removed.push_back(entry);
        }
    }
    // One that the game never put is surely the scene's, so those are the last to go.
    std::ranges::sort(removed, std::greater{}, [](Entries::iterator entry) {
        return std::pair(!entry->second.was_put, entry->second.age);
    });
    for (std::size_t i = remembered_removals; i < removed.size(); ++i) {
        entries_.erase(removed[i]);
    }
}

}  // namespace roomtone::client
