#pragma once

#include "inspector/analysis/checks/EpisodeTracker.h"
#include "inspector/analysis/expression/Expression.h"

namespace walkerscope::analysis {

/// At most 64, which never fall.
using Ticks = std::span<const Tick>;

/// An expression's values at some ticks. A flag is 0 or 1, a real a double, and a text a place in `texts`.
struct Batch {
    using Lane = std::array<Bits, chunkRows>;

    RowMask known = 0;
    std::array<Lane, 3> lanes{}; ///< Only a vector uses the second and third.
    std::vector<std::string> texts{};
    /// For a watch of numbers or flags that is text at times: those rows. They are not `known`, and the second lane has
    /// their index in `texts`.
    RowMask textRows = 0;

    static Batch ofFlags(Truth truth);
    /// In every row.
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
    /// The values of `textRows`, as a batch of text.
    Batch strayTexts() const;
    /// As the field that it comes from would give it; none if it is unknown. For a vector, that part.
    std::optional<Value> value(const Expression& expression, int row, int axis = 0) const;
    /// Makes the row known, if the value can be had as that type without loss.
    void set(int row, const Value& value, Type type, int axis = 0);
    /// Takes those rows of another of the same type.
    void take(const Batch& other, RowMask rows, Type type);
};

/// Like formatNumber(), with the names of values; "unknown", or "(1, 2, 3)" for a vector.
std::string formatRow(const Batch& batch, const Expression& expression, int row);

} // namespace walkerscope::analysis
