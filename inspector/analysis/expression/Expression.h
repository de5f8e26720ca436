#pragma once

// The expression language used by find, checks, plots, cards, columns, stats and sweeps; see docs/expressions.md.

#include "protocol/base/Error.h"
#include "recordings/store/Recording.h"

namespace walkerscope::analysis {

/// An error in an expression's text.
class ExpressionError : public Error {
public:
    /// `position` counts characters from 1.
    ExpressionError(const std::string& cause, int position)
        : Error("position " + std::to_string(position) + ": " + cause), m_position(position)
    {
    }
    int position() const { return m_position; }
    /// Returns two lines: the text, and a caret under the error's position.
    std::string caretUnder(std::string_view text) const;
    /// Throws the error again with an excerpt of the text. `where` is a phrase such as "in the condition".
    [[noreturn]] void rethrow(const std::string& where, std::string_view text) const;

private:
    int m_position;
};

/// A type-checked expression or subexpression. Its fields belong to one recording.
struct Expression {
    enum class Type {
        Flag,
        Integer,
        Real,
        Text,
        Vector,
        Any, ///< The type of a value of events that have not happened. Always unknown.
    };
    enum class Op {
        Constant,
        Name, ///< A word whose meaning depends on what it is compared with. None is left after parsing.
        Field,
        Vector,
        Not,
        And,
        Or,
        Less,
        LessOrEqual,
        Equal,
        NotEqual,
        GreaterOrEqual,
        Greater,
        Negate,
        Add,
        Subtract,
        Multiply,
        Divide,
        Remainder,
        BitAnd,
        BitOr,
        ShiftLeft,
        ShiftRight,
        Abs,
        Min,
        Max,
        Sqrt,
        Round,
        Length,
        Distance,
        Dot,
        Angle,
        Known,
        OfEntity,
        // The operations from here on may change their value between two frames of the machine.
        OnMachine,
        OnOwner,
        Time,
        Previous,
        Delta,
        Rate,
        Ago,
        Changed,
        Event,
        // The operations from here on depend on all earlier ticks.
        Held,
        Since,
        Count,
        Last,
    };

    Op op = Op::Constant;
    Type type = Type::Any;
    std::string text{};    ///< The source text, as it was written.
    std::size_t start = 0; ///< The byte offset of `text` in the whole expression.
    std::vector<Expression> parts{};
    Value constant{};
    std::string name{}; ///< The name of the machine, entity or event kind.
    /// The column that a field or an event reads for an entity, and the machine's column of the same name.
    std::optional<FieldInfo> entityField{};
    std::optional<FieldInfo> machineField{};
    std::string unit{};

    bool isComparison() const { return op >= Op::Less && op <= Op::Greater; }
    bool isAboutEvents() const { return op == Op::Event || op == Op::Count || op == Op::Last; }
    bool isNumber() const { return type == Type::Flag || type == Type::Integer || type == Type::Real; }
    /// Returns whether the value changes only at the frames of its machine.
    bool followsFrames() const
    {
        return !has([](Op own) { return own >= Op::OnMachine; });
    }
    bool looksBack() const
    {
        return has([](Op own) { return own >= Op::Held; });
    }
    /// Returns whether the expression is about single ticks, so that two true ticks in a row are two separate cases.
    bool isMomentary() const
    {
        return has([](Op own) { return own == Op::Event || own == Op::Changed; });
    }
    bool has(bool (*test)(Op)) const;
    /// Returns whether the expression reads from the machine that it is evaluated on: a value or an event without `on`.
    bool dependsOnMachine() const;

    /// Returns the field whose values the expression passes on unchanged; null if there is none.
    const FieldInfo* origin() const;
    /// Returns the fields and watches that the expression reads, without duplicates.
    std::vector<FieldInfo> fields() const;
    /// Returns the parts whose values explain a condition, without duplicates: the operands of comparisons, and flags
    /// that stand alone.
    std::vector<const Expression*> terms() const;
    /// Visits this expression, and then all its subexpressions.
    void forEachPart(const std::function<void(const Expression&)>& visit) const;
};

using Op = Expression::Op;
using Type = Expression::Type;

namespace expressionLimits {
inline constexpr std::size_t length = 10'000; ///< In bytes.
inline constexpr int depth = 100;
} // namespace expressionLimits

/// Parses an expression of any type. Throws ExpressionError.
Expression parseExpression(std::string_view text, const Recording& recording);
/// Parses an expression that is true or false. Throws ExpressionError.
Expression parseCondition(std::string_view text, const Recording& recording);
/// These overloads parse without a recording, and accept any machine or entity name.
Expression parseExpression(std::string_view text, const FieldTable& fields);
Expression parseCondition(std::string_view text, const FieldTable& fields);

/// Throws ExpressionError unless the expression is a number, as plots and measures need.
void requireNumber(const Expression& expression);

/// Throws Error if the expectation is invalid, naming `source`, the expectation and the error. `recording` may be null.
void requireValid(const Expectation& expectation, const Recording* recording, const std::string& source);

/// Splits "NAME=TEXT" into name and text. A text without a name is its own name.
std::pair<std::string, std::string> splitNamed(const std::string& given);

/// The words that can complete the end of a typed text, and the byte at which that last word begins.
struct Completions {
    std::size_t start = 0;
    std::vector<std::string> words;
};
Completions completionsOf(std::string_view typed, const Recording& recording);

} // namespace walkerscope::analysis
