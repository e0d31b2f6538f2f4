#pragma once

#include <functional>
#include <map>

#include "core/model/input.h"
#include "core/model/scene.h"
#include "core/model/zone_map.h"
#include "io/wire/message.h"

namespace roomtone {

/// The zones that games have made. Only the audible game's are in the engine.
class GameZones {
public:
    explicit GameZones(const Scene& scene) { adopt(scene); }

    /// Makes them all again, for the next version of the scene. One that it cannot make is left out until
    /// it can.
    void rebuild(const Scene& scene, const std::function<void(const std::string&)>& warn);

    /// Carries out all of it, or none. `socket` is the connection that the zones will last as long as.
    Result<> edit(const wire::Zones& zones, std::uint64_t client_id, std::uint64_t socket);
    /// The audible game's are only orphaned: a game that has died must be held as it was, walls and all.
    void drop_socket(std::uint64_t socket);
    /// The world has moved on from the snapshot that they were held with.
    void drop_orphans();
    void listen_to(std::optional<std::uint64_t> client_id);

    /// Hands on what has changed, for as long as `submit` takes it. Changes that must wait merge.
    void flush(const std::function<bool(Input)>& submit);

    /// As the engine has it, once all has been handed on.
    [[nodiscard]] const ZoneMap& map() const noexcept { return *map_; }
    /// Of the zone that is this many after the scene's last.
    [[nodiscard]] std::string name_of(std::size_t place) const;
    /// Those that the audible game has made or changed.
    [[nodiscard]] std::vector<const Zone*> audible() const;

private:
    using Key = std::pair<std::uint64_t, std::string>;

    struct Entry {
        /// Nothing, for one of the scene's that the game has removed.
        std::optional<wire::ZoneEdit> edit;
        /// Nothing, for an orphan.
        std::optional<std::uint64_t> socket;
        std::shared_ptr<const Zone> zone;
        /// After the scene's last, unless it stands in for one of those.
        std::optional<std::size_t> place;
    };

    [[nodiscard]] Result<Zone> build(const wire::ZoneEdit& edit) const;
    [[nodiscard]] std::optional<Zone> removed(const std::string& name) const;
    [[nodiscard]] ZoneId id_of(const Key& key, const Entry& entry) const;
    void put(const Key& key, Entry& entry, std::optional<Zone> zone);
    void adopt(const Scene& scene);
    std::map<Key, Entry>::iterator erase(std::map<Key, Entry>::iterator entry);

    const Scene* scene_ = nullptr;
    std::optional<ZoneMap> map_;
    std::map<std::string, ZoneId> scene_zones_;
    std::map<Key, Entry> entries_;  ///< By game and name.
    std::map<ZoneId, std::shared_ptr<const Zone>> unsent_;
    std::vector<std::size_t> free_places_;
    std::size_t next_place_ = 0;
    std::optional<std::uint64_t> audible_;
    bool has_orphans_ = false;
};

}  // namespace roomtone
