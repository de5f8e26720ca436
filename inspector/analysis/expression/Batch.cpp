#include "inspector/analysis/expression/Batch.h"

#include "inspector/analysis/text/NumberText.h"
#include "protocol/base/Text.h"

#include <fmt/format.h>

#include <cmath>

namespace walkerscope::analysis {

Batch Batch::ofFlags(Truth truth)
{
    Batch batch{truth.holds | truth.fails};
    for (const int row : Rows(truth.holds))
        batch.lanes[0][row] = 1;
    return batch;
}

Batch Batch::ofConstant(const Value& value, std::size_t rows)
{
    Batch batch{firstRows(static_cast<int>(rows))};
    if (const auto* text = std::get_if<std::string>(&value))
        batch.texts = {*text};
    else if (const auto* single = std::get_if<float>(&value))
        batch.lanes[0].fill(toBits(double{*single}));
    else
        batch.lanes[0].fill(bitsOf(value));
    return batch;
}

Truth Batch::truth() const
{
    RowMask holds = 0;
    for (int row = 0; row < chunkRows; ++row)
        holds |= (lanes[0][row] & 1) << row;
    return Truth::of(holds, known);
}

Batch Batch::strayTexts() const
{
    return {textRows, {lanes[1]}, texts};
}

std::optional<Value> Batch::value(const Expression& expression, int row, int axis) const
{
    if (hasRow(textRows, row))
        return texts[lanes[1][row]];
    if (!hasRow(known, row))
        return std::nullopt;
    const FieldInfo* origin = (expression.op == Op::Vector ? expression.parts[axis] : expression).origin();
    switch (expression.type) {
    case Type::Flag: return integer(row) != 0;
    case Type::Integer: return origin ? valueFromBits(lanes[0][row], *origin) : Value(integer(row));
    case Type::Text: return text(row);
    default: break;
    }
    return origin && origin->type == FieldType::Single ? Value(static_cast<float>(real(row, axis)))
                                                       : Value(real(row, axis));
}

void Batch::set(int row, const Value& value, Type type, int axis)
{
    const FieldType given = typeOf(value);
    const bool isFloat = given == FieldType::Single || given == FieldType::Real;
    if (given == FieldType::Text && type != Type::Text && type != Type::Vector) {
        lanes[1][row] = texts.size();
        texts.push_back(toText(value));
        textRows |= RowMask{1} << row;
        return;
    }
    if ((given == FieldType::Text) != (type == Type::Text) || (isFloat && type != Type::Real && type != Type::Vector))
        return;
    if (type == Type::Text) {
        lanes[0][row] = texts.size();
        texts.push_back(toText(value));
    } else if (type == Type::Flag || type == Type::Integer) {
        lanes[0][row] = type == Type::Flag ? Bits{bitsOf(value) != 0} : bitsOf(value);
    } else {
        lanes[axis][row] = toBits(toAxis(bitsOf(value), given));
    }
    known |= RowMask{1} << row;
}

void Batch::take(const Batch& other, RowMask rows, Type type)
{
    const Bits firstText = texts.size();
    if (type == Type::Text)
        texts.insert(texts.end(), other.texts.begin(), other.texts.end());
    for (int axis = 0; axis < (type == Type::Vector ? 3 : 1); ++axis) {
        for (const int row : Rows(rows & other.known))
            lanes[axis][row] = other.lanes[axis][row] + firstText;
    }
    known |= rows & other.known;
}

std::string formatRow(const Batch& batch, const Expression& expression, int row)
{
    const auto value = batch.value(expression, row);
    if (!value)
        return "unknown";
    if (expression.type == Type::Vector)
        return formatVector(batch.real(row, 0), batch.real(row, 1), batch.real(row, 2));
    return formatNumber(expression.origin() ? withName(*value, expression.origin()->enumerants) : *value);
}

} // namespace walkerscope::analysis
