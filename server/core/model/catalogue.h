#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/text.h"
#include "core/model/ids.h"

namespace roomtone {

/// Things that go by a name, in the order they were added. As in Source, case does not matter.
template <typename Id, typename Item>
class Catalogue {
public:
    [[nodiscard]] std::optional<Id> find(std::string_view name) const {
        const auto found = ids_.find(folded(name));
        return found == ids_.end() ? std::nullopt : std::optional(found->second);
    }

    /// The item of that name, which is made if there is none yet.
    Id add(std::string_view name) {
        const auto [entry, is_new] = ids_.try_emplace(folded(name), next_id<Id>(items_));
        if (is_new) {
            items_.emplace_back().name = name;
        }
        return entry->second;
    }

    [[nodiscard]] Item& operator[](Id id) noexcept { return items_[index_of(id)]; }
    [[nodiscard]] const Item& operator[](Id id) const noexcept { return items_[index_of(id)]; }
    [[nodiscard]] std::size_t size() const noexcept { return items_.size(); }
    [[nodiscard]] auto begin() const noexcept { return items_.begin(); }
    [[nodiscard]] auto end() const noexcept { return items_.end(); }

    [[nodiscard]] std::vector<std::string_view> names() const {
        std::vector<std::string_view> names;
        names.reserve(size());
        for (const Item& item : items_) {
            names.emplace_back(item.name);
        }
        return names;
    }

private:
    std::vector<Item> items_;
    std::map<std::string, Id> ids_;
};

}  // namespace roomtone
