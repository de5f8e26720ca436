#include "inspector/analysis/expression/Arithmetic.h"

#include "protocol/base/Text.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace walkerscope::analysis {

namespace {

using Whole = std::optional<std::int64_t>;

/// Represents any 64-bit integer or double exactly, as the nearest double and the remaining error.
std::pair<double, std::int64_t> exact(Bits bits, FieldType type)
{
    if (type == FieldType::Single || type == FieldType::Real)
        return {toAxis(bits, type), 0};
    const auto integer = fromBits<std::int64_t>(bits);
    const auto nearest = static_cast<double>(integer);
    // The largest integers round up to 2^63, which does not fit in an int64_t.
    return {nearest, nearest < 0x1p63 ? integer - static_cast<std::int64_t>(nearest) : integer - INT64_MAX - 1};
}

bool isWhole(Type type)
{
    return type == Type::Flag || type == Type::Integer;
}

/// Reads an operand as a double. A scalar stands for all three components of a vector.
double realIn(Operand operand, int row, int axis = 0)
{
    if (isWhole(operand.type))
        return static_cast<double>(operand.batch.integer(row));
    return operand.batch.real(row, operand.type == Type::Vector ? axis : 0);
}

Whole wholeOf(double real)
{
    return real == std::floor(real) && real >= -0x1p63 && real < 0x1p63 ? Whole(static_cast<std::int64_t>(real))
                                                                        : std::nullopt;
}

Whole wholeIn(Operand operand, int row)
{
    return isWhole(operand.type) ? operand.batch.integer(row) : wholeOf(operand.batch.real(row));
}

Whole ofIntegers(Op op, std::int64_t a, std::int64_t b)
{
    std::int64_t result = 0;
    const bool shifts = b >= 0 && b < 64;
    switch (op) {
    case Op::Add: return __builtin_add_overflow(a, b, &result) ? std::nullopt : Whole(result);
    case Op::Subtract: return __builtin_sub_overflow(a, b, &result) ? std::nullopt : Whole(result);
    case Op::Multiply: return __builtin_mul_overflow(a, b, &result) ? std::nullopt : Whole(result);
    case Op::Negate: return ofIntegers(Op::Subtract, 0, a);
    case Op::Abs: return a < 0 ? ofIntegers(Op::Subtract, 0, a) : a;
    case Op::Remainder:
        if (b == 0)
            return std::nullopt;
        return b == -1 ? 0 : a % b; // INT64_MIN % -1 would overflow.
    case Op::BitAnd: return a & b;
    case Op::BitOr: return a | b;
    case Op::ShiftLeft: return shifts && (a << b) >> b == a ? Whole(a << b) : std::nullopt;
    case Op::ShiftRight: return shifts ? Whole(a >> b) : std::nullopt;
    case Op::Min: return std::min(a, b);
    case Op::Max: return std::max(a, b);
    default: return a;
    }
}

/// Fills one lane with the results of `operation` on the two operands.
template <typename Operation>
void fillLane(Batch& result, int axis, Operand a, Operand b, Operation operation)
{
    for (const int row : Rows(result.known))
        result.lanes[axis][row] = toBits(operation(realIn(a, row, axis), realIn(b, row, axis)));
}

void ofReals(Op op, Batch& result, int axis, Operand a, Operand b)
{
    if (op == Op::Divide || op == Op::Remainder)
        result.known = rowsWhere(result.known, [&](int row) { return realIn(b, row) != 0; });
    if (op == Op::Sqrt)
        result.known = rowsWhere(result.known, [&](int row) { return !(realIn(a, row) < 0); });
    const auto fill = [&](auto operation) { fillLane(result, axis, a, b, operation); };
    switch (op) {
    case Op::Add: fill(std::plus()); break;
    case Op::Subtract: fill(std::minus()); break;
    case Op::Multiply: fill(std::multiplies()); break;
    case Op::Divide: fill(std::divides()); break;
    case Op::Remainder: fill([](double x, double y) { return std::fmod(x, y); }); break;
    case Op::Negate: fill([](double x, double) { return -x; }); break;
    case Op::Abs: fill([](double x, double) { return std::abs(x); }); break;
    case Op::Sqrt: fill([](double x, double) { return std::sqrt(x); }); break;
    case Op::Min: fill([](double x, double y) { return std::isnan(y) ? y : std::min(x, y); }); break;
    case Op::Max: fill([](double x, double y) { return std::isnan(y) ? y : std::max(x, y); }); break;
    case Op::Angle: fill([](double x, double y) { return std::abs(std::remainder(x - y, 360.0)); }); break;
    default: fill([](double x, double) { return x; }); break;
    }
}

void ofVectors(Op op, Batch& result, const Batch& a, const Batch& b)
{
    for (const int row : Rows(result.known)) {
        const auto sum = [&](auto term) {
            return term(a.real(row, 0), b.real(row, 0)) + term(a.real(row, 1), b.real(row, 1)) +
                   term(a.real(row, 2), b.real(row, 2));
        };
        const auto firstLength = [&] { return std::sqrt(sum([](double x, double) { return x * x; })); };
        double value = 0;
        if (op == Op::Length) {
            value = firstLength();
        } else if (op == Op::Distance) {
            value = std::sqrt(sum([](double x, double y) { return (x - y) * (x - y); }));
        } else if (op == Op::Dot) {
            value = sum(std::multiplies());
        } else if (const double lengths = firstLength() * std::sqrt(sum([](double, double y) { return y * y; }));
                   lengths != 0) {
            value = std::acos(std::clamp(sum(std::multiplies()) / lengths, -1.0, 1.0)) * 180 / std::numbers::pi;
        } else {
            result.known &= ~(RowMask{1} << row);
        }
        result.lanes[0][row] = toBits(value);
    }
}

std::partial_ordering orderOfTexts(const std::vector<std::string>& names, const std::string& a, const std::string& b)
{
    const auto first = std::ranges::find(names, a);
    const auto second = std::ranges::find(names, b);
    return std::max(first, second) == names.end() ? a <=> b : first <=> second;
}

/// Converts texts to numbers. A text that is not a number becomes unknown.
Batch numbersIn(const Batch& texts)
{
    Batch numbers;
    for (const int row : Rows(texts.known)) {
        if (const auto number = parseNumber<double>(texts.text(row)))
            numbers.set(row, *number, Type::Real);
    }
    return numbers;
}

Truth either(Truth a, Truth b)
{
    return {a.holds | b.holds, a.fails | b.fails};
}

/// Orders the values of a text watch without declared names. Two numbers are ordered numerically; a number and a word
/// have no order.
Truth compareOrderOfTexts(Op relation, const Batch& a, const Batch& b)
{
    const Batch aNumbers = numbersIn(a);
    const Batch bNumbers = numbersIn(b);
    const RowMask words = a.known & b.known & ~aNumbers.known & ~bNumbers.known;
    const RowMask holds = rowsWhere(words, [&](int row) { return satisfies(a.text(row) <=> b.text(row), relation); });
    return either(Truth::of(holds, words), compare(relation, {aNumbers, Type::Real}, {bNumbers, Type::Real}, {}));
}

} // namespace

Batch calculate(Op op, Type type, Operand a, Operand b)
{
    Batch result{a.batch.known & b.batch.known};
    if (type == Type::Integer) {
        result.known = rowsWhere(result.known, [&](int row) {
            const bool rounds = op == Op::Round && !isWhole(a.type);
            const Whole x = rounds ? wholeOf(std::round(a.batch.real(row))) : wholeIn(a, row);
            const Whole y = rounds ? x : wholeIn(b, row);
            const Whole value = x && y ? ofIntegers(op, *x, *y) : std::nullopt;
            result.lanes[0][row] = toBits(value.value_or(0));
            return value.has_value();
        });
    } else if (type == Type::Real && a.type == Type::Vector) {
        ofVectors(op, result, a.batch, b.batch);
    } else {
        for (int axis = 0; axis < (type == Type::Vector ? 3 : 1); ++axis)
            ofReals(op, result, axis, a, b);
    }
    return result;
}

std::partial_ordering orderOf(Bits a, FieldType aType, Bits b, FieldType bType)
{
    return exact(a, aType) <=> exact(b, bType);
}

bool satisfies(std::partial_ordering order, Op relation)
{
    switch (relation) {
    case Op::Less: return std::is_lt(order);
    case Op::LessOrEqual: return std::is_lteq(order);
    case Op::Equal: return std::is_eq(order);
    case Op::GreaterOrEqual: return std::is_gteq(order);
    case Op::Greater: return std::is_gt(order);
    default: return !std::is_eq(order);
    }
}

Truth compare(Op relation, Operand a, Operand b, const std::vector<std::string>& names)
{
    if ((a.batch.textRows | b.batch.textRows) != 0) {
        // Text is compared with text, and numbers with numbers. Comparing text with a number gives unknown.
        const auto textsOf = [](Operand of) { return of.type == Type::Text ? of.batch : of.batch.strayTexts(); };
        const auto plain = [](Operand of) { return Batch{of.batch.known, of.batch.lanes, of.batch.texts}; };
        return either(compare(relation, {textsOf(a), Type::Text}, {textsOf(b), Type::Text}, names),
                      compare(relation, {plain(a), a.type}, {plain(b), b.type}, names));
    }
    if ((a.type == Type::Text) != (b.type == Type::Text))
        return {};
    if (a.type == Type::Text && names.empty() && relation != Op::Equal && relation != Op::NotEqual)
        return compareOrderOfTexts(relation, a.batch, b.batch);
    const RowMask known = a.batch.known & b.batch.known;
    const auto where = [&](auto orderIn) {
        return Truth::of(rowsWhere(known, [&](int row) { return satisfies(orderIn(row), relation); }), known);
    };
    if (a.type == Type::Text)
        return where([&](int row) { return orderOfTexts(names, a.batch.text(row), b.batch.text(row)); });
    if (a.type == Type::Vector) {
        const auto partsOf = [](const Batch& batch, int row) {
            return std::tuple(batch.real(row, 0), batch.real(row, 1), batch.real(row, 2));
        };
        return where([&](int row) { return partsOf(a.batch, row) <=> partsOf(b.batch, row); });
    }
    const auto storedAs = [](Type type) { return isWhole(type) ? FieldType::Integer : FieldType::Real; };
    return where([&](int row) {
        return orderOf(a.batch.lanes[0][row], storedAs(a.type), b.batch.lanes[0][row], storedAs(b.type));
    });
}

Truth differ(Operand a, Operand b)
{
    Truth truth = compare(Op::NotEqual, a, b, {});
    truth.holds |= (a.batch.known & b.batch.textRows) | (a.batch.textRows & b.batch.known);
    const RowMask numbers = a.type == Type::Text ? 0 : a.batch.known & b.batch.known;
    const RowMask sameBits = rowsWhere(truth.holds & numbers, [&](int row) {
        return std::ranges::equal(a.batch.lanes, b.batch.lanes,
                                  [row](const auto& x, const auto& y) { return x[row] == y[row]; });
    });
    return {truth.holds & ~sameBits, truth.fails | sameBits};
}

} // namespace walkerscope::analysis
