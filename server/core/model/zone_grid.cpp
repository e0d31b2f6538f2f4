#include "core/model/zone_grid.h"

#include <algorithm>
#include <bit>

namespace roomtone {
namespace {

/// The smallest cell is 1/4 of a unit, and the largest holds any zone within the limits.
constexpr int cell_sizes = 24;

double cells_per_unit(double extent) {
    const int steps = std::clamp(std::ilogb(std::max(extent, 0.1)) + 4, 0, 2 * cell_sizes - 1) / 2;
    return std::ldexp(4.0, -2 * steps);
}

std::uint64_t cell_of(double coordinate, double cells_per_unit) {
    return static_cast<std::uint64_t>(static_cast<std::int64_t>(std::floor(coordinate * cells_per_unit)));
}

std::uint64_t stirred(std::uint64_t hash, std::uint64_t value) {
    hash = (hash + value) * 0x9E3779B97F4A7C15U;
    return hash ^ (hash >> 32U);
}

}  // namespace

ZoneGrid::ZoneGrid(std::size_t capacity) : heads_(std::bit_ceil(2 * capacity), none) {
    grids_.reserve(std::size_t{cell_sizes} * cell_sizes * cell_sizes);
    entries_.reserve(capacity);
}

void ZoneGrid::insert(ZoneId id, const Bounds& bounds) noexcept {
    const auto index = static_cast<std::uint32_t>(id);
    entries_.resize(std::max<std::size_t>(entries_.size(), index + 1));
    Grid& grid = grid_for(bounds);
    ++grid.boxes;

    const std::uint64_t cell = cells_reaching(bounds.min, grid).front();
    std::uint32_t& head = heads_[cell & (heads_.size() - 1)];
    entries_[index] = {.cell = cell, .next = head, .bounds = bounds, .filed = true};
    if (head != none) {
        entries_[head].previous = index;
    }
    head = index;
}

void ZoneGrid::remove(ZoneId id) noexcept {
    if (index_of(id) >= entries_.size() || !entries_[index_of(id)].filed) {
        return;
    }
    Entry& entry = entries_[index_of(id)];
    entry.filed = false;
    (entry.previous == none ? heads_[entry.cell & (heads_.size() - 1)] : entries_[entry.previous].next) =
        entry.next;
    if (entry.next != none) {
        entries_[entry.next].previous = entry.previous;
    }
    Grid& grid = grid_for(entry.bounds);
    if (--grid.boxes == 0) {
        grid = grids_.back();
        grids_.pop_back();
    }
}

std::array<std::uint64_t, 8> ZoneGrid::cells_reaching(Vec3 point, const Grid& grid) noexcept {
    std::uint64_t seed = 0;
    for (const double cells : {grid.cells.x, grid.cells.y, grid.cells.z}) {
        seed = stirred(seed, std::bit_cast<std::uint64_t>(cells));
    }
    const std::uint64_t x = cell_of(point.x, grid.cells.x);
    const std::uint64_t y = cell_of(point.y, grid.cells.y);
    const std::uint64_t z = cell_of(point.z, grid.cells.z);
    std::array<std::uint64_t, 8> cells{};
    for (std::uint64_t i = 0; i < cells.size(); ++i) {
        cells[i] = stirred(stirred(stirred(seed, x - i / 4), y - i / 2 % 2), z - i % 2);
    }
    return cells;
}

ZoneGrid::Grid& ZoneGrid::grid_for(const Bounds& bounds) noexcept {
    const Vec3 size = bounds.max - bounds.min;
    const Grid wanted{{cells_per_unit(size.x), cells_per_unit(size.y), cells_per_unit(size.z)}};
    const auto found = std::ranges::find(grids_, wanted.cells, &Grid::cells);
    return found == grids_.end() ? grids_.emplace_back(wanted) : *found;
}

}  // namespace roomtone
