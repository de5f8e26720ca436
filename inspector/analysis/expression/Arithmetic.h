#pragma once

#include "inspector/analysis/expression/Batch.h"

#include <compare>

namespace walkerscope::analysis {

/// Values with the type that says how to read them.
struct Operand {
    const Batch& batch;
    Type type;
};

/// For an operator or function of numbers and vectors, which gives `type`. One that takes one value ignores `b`.
/// What has no exact integer or no real result is unknown.
Batch calculate(Op op, Type type, Operand a, Operand b);

/// `names` give the order of texts, where they have both.
Truth compare(Op relation, Operand a, Operand b, const std::vector<std::string>& names);
/// Unlike !=, it takes a NaN for the same as itself.
Truth differ(Operand a, Operand b);

/// Exact for every pair of integers and floats.
std::partial_ordering orderOf(Bits a, FieldType aType, Bits b, FieldType bType);
bool satisfies(std::partial_ordering order, Op relation);

} // namespace walkerscope::analysis
