#pragma once

// What each operator and function takes, and gives.

#include "inspector/analysis/expression/Vocabulary.h"

namespace walkerscope::analysis {

/// A mistake at a byte of the text.
class Mistake : public Error {
public:
    Mistake(const std::string& cause, std::size_t byte) : Error(cause), m_byte(byte) {}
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

/// A whole number, also in hex, or a finite float.
std::optional<Value> numberIn(std::string_view word);
Expression constantOf(Value value);

// These throw Mistake.

/// Gives a name that is compared with nothing its meaning.
void settleName(Expression& expression, const Vocabulary& vocabulary);
void requireCondition(const Expression& expression);
/// Checks the parts, which are typed already, and sets the type and the unit.
void assignType(Expression& expression, const Vocabulary& vocabulary);

} // namespace walkerscope::analysis
