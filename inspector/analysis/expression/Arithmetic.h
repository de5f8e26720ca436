#pragma once

#include "inspector/analysis/expression/Batch.h"

#include <compare>

namespace walkerscope::analysis {

/// A batch of values, with the type that says how to read them.
struct Operand {
    const Batch& batch;
    Type type;
};

/// Applies an operator or function of numbers and vectors, with a result of `type`. A unary one ignores `b`. A row
/// without an exact integer or real result becomes unknown.
Batch calculate(Op op, Type type, Operand a, Operand b);

/// Compares two operands row by row. `names` gives the order of two texts if it contains both.
Truth compare(Op relation, Operand a, Operand b, const std::vector<std::string>& names);
/// Compares as != does, except that a NaN equals itself.
Truth differ(Operand a, Operand b);

/// Orders two numbers. The result is exact for every pair of integers and floats.
std::partial_ordering orderOf(Bits a, FieldType aType, Bits b, FieldType bType);
bool satisfies(std::partial_ordering order, Op relation);

} // namespace walkerscope::analysis
