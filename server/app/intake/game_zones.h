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
    explicit GameZones(const Scene& scene);

    /// Carries out all of it, or none. `socket` is the connection that the zones will last as long as.
    Result<> edit(const wire::Zones& zones, std::uint64_t client_id, std::uint64_t socket);
    void drop_socket(std::uint64_t socket);
    void listen_to(std::uint64_t client_id);

    /// Hands on what has changed, for as long as `submit` takes it. Changes that must wait merge.
    void flush(const std::function<bool(Input)>& submit);

    /// As the engine has it, once all has been handed on.
    [[nodiscard]] const ZoneMap& map() const noexcept { return map_; }
    /// Empty for the world.
    [[nodiscard]] std::string name_of(ZoneId id) const;

private:
    using Key = std::pair<std::uint64_t, std::string>;

    struct Entry {
        std::shared_ptr<const Zone> zone;
        ZoneId id{};
        std::uint64_t socket = 0;
    };

    [[nodiscard]] Result<Zone> build(const wire::ZoneEdit& edit) const;
    void put(const Key& key, Zone zone, std::uint64_t socket);
    std::map<Key, Entry>::iterator erase(std::map<Key, Entry>::iterator entry);

    const Scene& scene_;
    ZoneMap map_;
    std::map<std::string, ZoneId> scene_zones_;
    std::map<Key, Entry> entries_;  ///< By game and name.
    std::map<ZoneId, std::shared_ptr<const Zone>> unsent_;
    std::vector<ZoneId> free_ids_;
    std::size_t next_id_;
    std::optional<std::uint64_t> audible_;
};

}  // namespace roomtone
