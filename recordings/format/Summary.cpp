#include "recordings/format/Summary.h"

#include "recordings/format/Checksum.h"

namespace walkerscope {
namespace {

template <FieldType Type>
void addRange(Summary& summary, const Column& column, RowMask rows)
{
    std::int64_t low = INT64_MAX;
    std::int64_t high = INT64_MIN;
    for (RowMask rest = rows; rest != 0; rest &= rest - 1) {
        const std::int64_t key = orderedKey(column.values[std::countr_zero(rest)], Type);
        low = std::min(low, key);
        high = std::max(high, key);
    }
    // The keys of NaN and the infinities are outside all others, so the bounds show whether there are any.
    const auto isFinite = [](Bits bits) { return std::isfinite(toAxis(bits, Type)); };
    if (low <= high && (!isFinite(bitsOfKey(low, Type)) || !isFinite(bitsOfKey(high, Type)))) {
        for (; rows != 0; rows &= rows - 1)
            summary.merge(Summary::ofValue(column.values[std::countr_zero(rows)], Type), Type);
        return;
    }
    if (low <= high)
        summary.merge({bitsOfKey(low, Type), bitsOfKey(high, Type), Summary::hasValues}, Type);
}

} // namespace

Summary Summary::ofValue(Bits bits, FieldType type)
{
    if (!std::isfinite(toAxis(bits, type)))
        return {.flags = hasNonFinite};
    const bool seen = (type == FieldType::Bool || type == FieldType::Enum) && bits < 64 - firstSeenBit;
    return {bits, bits, hasValues | (seen ? std::uint64_t{1} << (firstSeenBit + bits) : 0)};
}

Summary Summary::of(const Column& column, RowMask rows, FieldType type)
{
    Summary summary{.flags = (rows & ~column.known) != 0 ? hasUnknown : 0};
    rows &= column.known;
    if (column.constant && type != FieldType::EventCount)
        rows &= -rows;
    if (type == FieldType::Single) {
        addRange<FieldType::Single>(summary, column, rows);
    } else if (type == FieldType::Real) {
        addRange<FieldType::Real>(summary, column, rows);
    } else if (type == FieldType::Integer) {
        addRange<FieldType::Integer>(summary, column, rows);
    } else {
        for (; rows != 0; rows &= rows - 1) {
            Bits bits = column.values[std::countr_zero(rows)];
            if (type == FieldType::Text)
                bits = column.texts[bits].empty() ? 0 : checksum(column.texts[bits]);
            summary.merge(ofValue(bits, type), type);
        }
    }
    return summary;
}

void Summary::merge(const Summary& other, FieldType type)
{
    if (other.has(hasValues)) {
        if (!has(hasValues) || orderedKey(other.min, type) < orderedKey(min, type))
            min = other.min;
        if (type == FieldType::EventCount)
            max += other.max;
        else if (!has(hasValues) || orderedKey(other.max, type) > orderedKey(max, type))
            max = other.max;
    }
    flags |= other.flags;
}

} // namespace walkerscope
