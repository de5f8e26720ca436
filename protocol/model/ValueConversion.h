#pragma once

// Conversions between values, their stored bits and their declared names.

#include "protocol/model/Value.h"

namespace walkerscope {

/// Converts a value for plotting on an axis. Large integers are rounded, so do not use it to display or compare values.
constexpr double toAxis(Bits bits, FieldType type)
{
    if (type == FieldType::Single)
        return fromBits<float>(bits);
    return type == FieldType::Real ? fromBits<double>(bits) : static_cast<double>(fromBits<std::int64_t>(bits));
}

/// Returns the bits of a value of any type except text.
Bits bitsOf(const Value& value);
/// Converts bits to a value. A watch with declared names stays a number; withName() returns the name.
Value valueFromBits(Bits bits, const FieldInfo& field);

/// Returns the name of a whole number if `names` has one. Returns any other value unchanged.
Value withName(const Value& value, const std::vector<std::string>& names);

} // namespace walkerscope
