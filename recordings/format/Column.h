#pragma once

#include "protocol/model/Value.h"
#include "protocol/model/ValueConversion.h"

#include <array>

namespace walkerscope {

inline constexpr int chunkRows = 64;

/// One bit for each row of a chunk.
using RowMask = std::uint64_t;

constexpr RowMask firstRows(int count)
{
    return count >= chunkRows ? ~RowMask{0} : (RowMask{1} << count) - 1;
}

constexpr bool hasRow(RowMask mask, int row)
{
    return (mask >> row & 1) != 0;
}

/// One field of one entity over the rows of a chunk.
struct Column {
    RowMask known = 0;
    bool constant = true;               ///< All known rows are equal. Only a reader sets this.
    std::array<Bits, chunkRows> values; ///< Undefined where not known. For text, an index into `texts`.
    std::vector<std::string> texts;

    bool knows(int row) const { return hasRow(known, row); }
    void set(int row, Bits bits)
    {
        known |= RowMask{1} << row;
        values[row] = bits;
    }
    template <typename T>
    T as(int row) const
    {
        return fromBits<T>(values[row]);
    }
    std::optional<Value> value(int row, const FieldInfo& field) const
    {
        if (!knows(row))
            return std::nullopt;
        return field.type == FieldType::Text ? Value(texts[values[row]]) : valueFromBits(values[row], field);
    }
};

} // namespace walkerscope
