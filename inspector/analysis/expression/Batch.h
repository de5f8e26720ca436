#pragma once

#include "inspector/analysis/checks/EpisodeTracker.h"
#include "inspector/analysis/expression/Expression.h"

namespace walkerscope::analysis {

/// At most 64 ticks, in non-decreasing order.
using Ticks = std::span<const Tick>;

/// An expression's values at some ticks. A flag is stored as 0 or 1, a real as a double, and a text as an index into
/// `texts`.
struct Batch {
    using Lane = std::array<Bits, chunkRows>;

    RowMask known = 0;
    std::array<Lane, 3> lanes{}; ///< Only a vector uses the second and third lanes.
    std::vector<std::string> texts{};
    /// The rows in which a watch of numbers or flags has a text value. They are not `known`, and the second lane has
    /// their index into `texts`.
    RowMask textRows = 0;

    static Batch ofFlags(Truth truth);
    /// Returns a batch with the value in every row.
    static Batch ofConstant(const Value& value, std::size_t rows);

    std::int64_t integer(int row) const { return fromBits<std::int64_t>(lanes[0][row]); }
    double real(int row, int axis = 0) const { return fromBits<double>(lanes[axis][row]); }
    const std::string& text(int row) const { return texts[lanes[0][row]]; }
    Truth truth() const;
    /// Makes all other rows unknown.
    void keepOnly(RowMask rows)
    {
        known &= rows;
        textRows &= rows;
    }
    /// Returns the values of `textRows` as a batch of text.
    Batch strayTexts() const;
    /// Returns the row's value in the type of its source field, or nothing if it is unknown. For a vector, returns the
    /// component `axis`.
    std::optional<Value> value(const Expression& expression, int row, int axis = 0) const;
    /// Sets the row and marks it as known, if the value converts to that type without loss.
    void set(int row, const Value& value, Type type, int axis = 0);
    /// Copies these rows from another batch of the same type.
    void take(const Batch& other, RowMask rows, Type type);
};

/// Formats a row as formatNumber() does, but with declared value names, "unknown", or "(1, 2, 3)" for a vector.
std::string formatRow(const Batch& batch, const Expression& expression, int row);

} // namespace walkerscope::analysis
