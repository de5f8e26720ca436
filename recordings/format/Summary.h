#pragma once

#include "recordings/format/Column.h"

namespace walkerscope {

/// An exact summary of one field over a range of ticks: even a spike of one tick shows in it.
struct Summary {
    static constexpr std::uint64_t hasValues = 1; ///< Some values are known and finite.
    static constexpr std::uint64_t hasUnknown = 2;
    static constexpr std::uint64_t hasNonFinite = 4;
    /// From this bit on, there is one bit for each value that a bool or an enum had.
    static constexpr int firstSeenBit = 8;

    Bits min = 0; ///< For text, the lowest of the texts' hashes.
    Bits max = 0; ///< For an event count, the sum.
    std::uint64_t flags = 0;

    /// Summarises the rows in `rows`.
    static Summary of(const Column& column, RowMask rows, FieldType type);
    /// Summarises one value that is not text.
    static Summary ofValue(Bits bits, FieldType type);
    void merge(const Summary& other, FieldType type);

    bool has(std::uint64_t flag) const { return (flags & flag) != 0; }
    bool saw(Bits value) const { return value < 64 - firstSeenBit && has(std::uint64_t{1} << (firstSeenBit + value)); }
    /// Whether the field has the same known value throughout.
    bool isConstant() const { return (flags & (hasValues | hasUnknown | hasNonFinite)) == hasValues && min == max; }
    std::uint64_t total() const { return max; }
};

/// Maps a float's bits to an integer of the same order, so that neighbouring values have neighbouring keys.
/// It is its own inverse on the low 32 bits of a Single.
constexpr std::int64_t orderedKey(Bits bits, FieldType type)
{
    if (type == FieldType::Single) {
        const auto word = static_cast<std::int32_t>(bits);
        return word ^ (word >> 31 & INT32_MAX);
    }
    const auto word = static_cast<std::int64_t>(bits);
    return type == FieldType::Real ? word ^ (word >> 63 & INT64_MAX) : word;
}

constexpr Bits bitsOfKey(std::int64_t key, FieldType type)
{
    const auto bits = static_cast<Bits>(orderedKey(static_cast<Bits>(key), type));
    return type == FieldType::Single ? bits & UINT32_MAX : bits;
}

} // namespace walkerscope
