#pragma once

// The typing rules: which operands each operator and function takes, and which type it returns.

#include "inspector/analysis/expression/Vocabulary.h"

namespace walkerscope::analysis {

/// An error at a byte offset in the expression's text.
class ParseError : public Error {
public:
    ParseError(const std::string& cause, std::size_t byte) : Error(cause), m_byte(byte) {}
    std::size_t byte() const { return m_byte; }

private:
    std::size_t m_byte;
};

struct Function {
    std::string_view name;
    Op op;
    std::size_t arguments;
    std::string_view example;
};

inline constexpr std::array functions{
    Function{"abs", Op::Abs, 1, "abs(x)"},
    Function{"ago", Op::Ago, 2, "ago(x, 0.5)"},
    Function{"angle", Op::Angle, 2, "angle(a, b)"},
    Function{"changed", Op::Changed, 1, "changed(x)"},
    Function{"count", Op::Count, 1, "count(\"kind\")"},
    Function{"delta", Op::Delta, 1, "delta(x)"},
    Function{"distance", Op::Distance, 2, "distance(a, b)"},
    Function{"dot", Op::Dot, 2, "dot(a, b)"},
    Function{"event", Op::Event, 1, "event(\"kind\")"},
    Function{"held", Op::Held, 2, "held(x > 0, 2)"},
    Function{"known", Op::Known, 1, "known(x)"},
    Function{"last", Op::Last, 2, "last(\"kind\", \"value\")"},
    Function{"length", Op::Length, 1, "length(v)"},
    Function{"max", Op::Max, 2, "max(a, b)"},
    Function{"min", Op::Min, 2, "min(a, b)"},
    Function{"previous", Op::Previous, 1, "previous(x)"},
    Function{"rate", Op::Rate, 1, "rate(x)"},
    Function{"round", Op::Round, 1, "round(x)"},
    Function{"since", Op::Since, 1, "since(x > 0)"},
    Function{"sqrt", Op::Sqrt, 1, "sqrt(x)"},
};

/// Parses an integer (decimal or hex) or a finite float.
std::optional<Value> numberIn(std::string_view word);
Expression constantOf(Value value);

// The functions below throw ParseError.

/// Resolves a bare word that is not compared with anything.
void resolveName(Expression& expression, const Vocabulary& vocabulary);
void requireCondition(const Expression& expression);
/// Checks the parts, which already have their types, and sets the expression's type and unit.
void assignType(Expression& expression, const Vocabulary& vocabulary);

} // namespace walkerscope::analysis
