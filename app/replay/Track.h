#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace walkerscope::replay {

/// A table of integers that changes from step to step of a replay. Shapes, labels, values and an instrument's pieces
/// are all stored as tracks. docs/bundles.md describes the encoding, and player/Track.js decodes it.
class Track {
public:
    explicit Track(std::size_t columns) : m_columns(columns) {}

    /// Adds a row to the table that is being built.
    void add(std::initializer_list<std::int32_t> row);
    /// Makes the rows that were added since the last call the table from this step on. Steps must rise.
    void commit(std::size_t step);
    /// Appends the encoded track.
    void encode(std::string& bytes) const;

private:
    enum class Guess { Hold, Continue, RowAbove };
    struct Table {
        std::size_t step;
        std::size_t begin; ///< An index into m_cells.
        std::size_t size;
    };

    std::span<const std::int32_t> cellsOf(std::size_t table) const;
    std::string encodeColumn(std::size_t column, Guess guess) const;

    std::size_t m_columns;
    std::vector<Table> m_tables;
    std::vector<std::int32_t> m_cells;
};

/// Returns `value * scale` as a cell. It is 0 for a value that is not a number, and a huge value is clamped.
std::int32_t quantised(float value, float scale);

} // namespace walkerscope::replay
