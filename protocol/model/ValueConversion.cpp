#include "protocol/model/ValueConversion.h"

namespace walkerscope {

Bits bitsOf(const Value& value)
{
    return std::visit(
        []<typename T>(const T& held) -> Bits {
            if constexpr (std::is_arithmetic_v<T>)
                return toBits(held);
            else
                return 0;
        },
        value);
}

Value valueFromBits(Bits bits, const FieldInfo& field)
{
    switch (field.type) {
    case FieldType::Bool: return bits != 0;
    case FieldType::Single: return fromBits<float>(bits);
    case FieldType::Real: return fromBits<double>(bits);
    default: break;
    }
    if (field.type == FieldType::Enum && bits < field.enumerants.size())
        return field.enumerants[bits];
    return fromBits<std::int64_t>(bits);
}

Value withName(const Value& value, const std::vector<std::string>& names)
{
    if (names.empty() || typeOf(value) == FieldType::Text)
        return value;
    const double number = toAxis(bitsOf(value), typeOf(value));
    const bool isNamed = number >= 0 && number < static_cast<double>(names.size()) && number == std::floor(number);
    return isNamed ? Value(names[static_cast<std::size_t>(number)]) : value;
}

} // namespace walkerscope
