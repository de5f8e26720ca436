#pragma once

// The one language of find, checks, plots, cards, columns, stats and sweeps; see docs/expressions.md.

#include "protocol/base/Error.h"
#include "recordings/store/Recording.h"

namespace walkerscope::analysis {

/// A mistake in an expression's text.
class ExpressionError : public Error {
public:
    /// `position` counts characters from 1.
    ExpressionError(const std::string& cause, int position)
        : Error("position " + std::to_string(position) + ": " + cause), m_position(position)
    {
    }
    int position() const { return m_position; }
    /// Two lines: the text, and a caret under the place.
    std::string caretUnder(std::string_view text) const;
    /// `where` is like "in the condition".
    [[noreturn]] void rethrow(const std::string& where, std::string_view text) const;

private:
    int m_position;
};

/// A checked expression, or a part of one. Its fields are those of one recording.
struct Expression {
    enum class Type {
        Flag,
        Integer,
        Real,
        Text,
        Vector,
        Any, ///< A value of events that have not happened, and so always unknown.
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
        // From here on, a value may change between two frames of the machine.
        OnMachine,
        OnOwner,
        Time,
        Previous,
        Delta,
        Rate,
        Ago,
        Changed,
        Event,
        // From here on, it depends on all that came before.
        Held,
        Since,
        Count,
        Last,
    };

    Op op = Op::Constant;
    Type type = Type::Any;
    std::string text{};    ///< As it was written.
    std::size_t start = 0; ///< Of that text, in bytes.
    std::vector<Expression> parts{};
    Value constant{};
    std::string name{}; ///< Of the machine, entity or kind of event.
    /// The column that a field or an event reads for an entity, and the machine's own of that name.
    std::optional<FieldInfo> entityField{};
    std::optional<FieldInfo> machineField{};
    std::string unit{};

    bool isComparison() const { return op >= Op::Less && op <= Op::Greater; }
    bool isAboutEvents() const { return op == Op::Event || op == Op::Count || op == Op::Last; }
    bool isNumber() const { return type == Type::Flag || type == Type::Integer || type == Type::Real; }
    /// It has one value for as long as a frame of its machine holds.
    bool followsFrames() const
    {
        return !has([](Op own) { return own >= Op::OnMachine; });
    }
    bool looksBack() const
    {
        return has([](Op own) { return own >= Op::Held; });
    }
    /// It tells of single ticks, so that two in a row are two occasions.
    bool isMomentary() const
    {
        return has([](Op own) { return own == Op::Event || own == Op::Changed; });
    }
    bool has(bool (*test)(Op)) const;
    /// Whether it reads something of the machine that it is evaluated on: a value or an event with no `on` after it.
    bool dependsOnMachine() const;

    /// The field whose values it passes on unchanged; null if there is none.
    const FieldInfo* origin() const;
    /// The fields and watches that it reads, each once.
    std::vector<FieldInfo> fields() const;
    /// What it compares, and the flags that stand alone: the parts whose values explain a condition. Each once.
    std::vector<const Expression*> terms() const;
    /// This one first.
    void forEachPart(const std::function<void(const Expression&)>& visit) const;
};

using Op = Expression::Op;
using Type = Expression::Type;

namespace expressionLimits {
inline constexpr std::size_t length = 10'000; ///< Bytes.
inline constexpr int depth = 100;
} // namespace expressionLimits

/// Throws ExpressionError.
Expression parseExpression(std::string_view text, const Recording& recording);
/// Likewise, for one that holds or fails.
Expression parseCondition(std::string_view text, const Recording& recording);
/// Before there is a recording. Names of machines and entities are taken on trust.
Expression parseExpression(std::string_view text, const FieldTable& fields);
Expression parseCondition(std::string_view text, const FieldTable& fields);

/// For one that is plotted or measured. Throws ExpressionError.
void requireNumber(const Expression& expression);

/// Throws Error, naming `source`, the expectation and the mistake. `recording` may be null.
void requireValid(const Expectation& expectation, const Recording* recording, const std::string& source);

/// Of "NAME=TEXT". Text without a name is its own.
std::pair<std::string, std::string> splitNamed(const std::string& given);

/// What may go on from the end of `typed`, and at which of its bytes that word begins.
struct Completions {
    std::size_t start = 0;
    std::vector<std::string> words;
};
Completions completionsOf(std::string_view typed, const Recording& recording);

} // namespace walkerscope::analysis
