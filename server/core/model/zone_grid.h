#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include "core/model/ids.h"
#include "core/model/shape.h"

namespace roomtone {

/// Finds the boxes around a point, at a cost that does not grow with their number. Adding or
/// removing one takes constant time too, and never allocates.
///
/// There is a grid for each length, width and height of box, in powers of four. A box is filed under the
/// one cell that holds its lowest corner, so it can reach only into the next cell on each axis.
class ZoneGrid {
public:
    /// Ids are below `capacity`.
    explicit ZoneGrid(std::size_t capacity);

    /// `id` must not be there already.
    void insert(ZoneId id, const Bounds& bounds) noexcept;
    /// Does nothing if it is not there.
    void remove(ZoneId id) noexcept;

    /// Calls `visit` with the id of each box that holds `point`.
    void for_each_at(Vec3 point, const auto& visit) const noexcept {
        for (const Grid& grid : grids_) {
            for (const std::uint64_t cell : cells_reaching(point, grid)) {
                for (std::uint32_t i = heads_[cell & (heads_.size() - 1)]; i != none; i = entries_[i].next) {
                    if (entries_[i].cell == cell && entries_[i].bounds.contains(point)) {
                        visit(ZoneId{i});
                    }
                }
            }
        }
    }

private:
    static constexpr std::uint32_t none = UINT32_MAX;

    struct Grid {
        /// In each unit of length, along each axis.
        Vec3 cells;
        std::size_t boxes = 0;
    };

    /// A link in the list of a hash bucket.
    struct Entry {
        std::uint64_t cell = 0;
        std::uint32_t next = none;
        std::uint32_t previous = none;
        Bounds bounds;
        bool filed = false;
    };

    /// The first is the cell that holds the point.
    [[nodiscard]] static std::array<std::uint64_t, 8> cells_reaching(Vec3 point, const Grid& grid) noexcept;
    /// It is added if there is none.
    [[nodiscard]] Grid& grid_for(const Bounds& bounds) noexcept;

    std::vector<Grid> grids_;  ///< Only those in use.
    std::vector<std::uint32_t> heads_;
    std::vector<Entry> entries_;  ///< By id. It grows within what was reserved.
};

}  // namespace roomtone
