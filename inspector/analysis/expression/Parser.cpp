// The expression parser. It reads characters, not tokens, since a watch may be called left-leg or gun/heat: where a
// name ends depends on which names exist.

#include "inspector/analysis/expression/Typing.h"
#include "protocol/base/Text.h"
#include "protocol/base/Utf8.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

namespace walkerscope::analysis {

namespace {

constexpr std::string_view blanks = " \t\r\n";
constexpr std::string_view wordEnds = " \t\r\n<>=!()\"'";
constexpr std::string_view relationCharacters = "<>=!";
/// These characters end a word, unless a known name continues past them.
constexpr std::string_view operatorCharacters = "+-*/%&|,";

struct Operator {
    std::string_view symbol;
    Op op;
    int level; ///< The precedence: a higher level binds tighter.
};

constexpr std::array relations{"<", "<=", "==", "!=", ">=", ">"};
constexpr std::array operators{
    Operator{"|", Op::BitOr, 0},       Operator{"&", Op::BitAnd, 1}, Operator{"<<", Op::ShiftLeft, 2},
    Operator{">>", Op::ShiftRight, 2}, Operator{"+", Op::Add, 3},    Operator{"-", Op::Subtract, 3},
    Operator{"*", Op::Multiply, 4},    Operator{"/", Op::Divide, 4}, Operator{"%", Op::Remainder, 4}};

int heightOf(const Expression& expression)
{
    int height = 0;
    for (const Expression& part : expression.parts)
        height = std::max(height, 1 + heightOf(part));
    return height;
}

/// Returns how many parts are evaluated for one value. Some functions evaluate their argument twice.
double costOf(const Expression& expression)
{
    double cost = 0;
    for (const Expression& part : expression.parts)
        cost += costOf(part);
    const Op op = expression.op;
    return 1 + cost * (op == Op::Delta || op == Op::Rate || op == Op::Changed || op == Op::OnOwner ? 2 : 1);
}

class Parser {
public:
    Parser(std::string_view text, const Vocabulary& vocabulary) : m_text(text), m_vocabulary(vocabulary) {}

    Expression whole(bool isCondition)
    {
        if (m_text.size() > expressionLimits::length)
            throw ParseError(fmt::format("an expression may be {} bytes long at most", expressionLimits::length),
                             expressionLimits::length);
        // A publisher's watch may have any character in its name.
        const std::string_view all = trimmed(m_text);
        Expression expression = m_vocabulary.isField(all) && takes(all) ? *m_vocabulary.value(all) : joined(Op::Or, 0);
        resolveName(expression, m_vocabulary);
        if (!rest().empty())
            expected(expression.type == Type::Flag ? "\"and\" or \"or\"" : "an operator");
        if (isCondition)
            requireCondition(expression);
        if (costOf(expression) > 2 * expressionLimits::length)
            throw ParseError("delta, rate, changed and \"on owner\" are nested too deeply to be evaluated", 0);
        return expression;
    }

private:
    /// Skips any blanks, and returns the remaining text.
    std::string_view rest()
    {
        m_at = std::min(m_text.find_first_not_of(blanks, m_at), m_text.size());
        return m_text.substr(m_at);
    }
    std::size_t here() { return m_text.size() - rest().size(); }

    /// Returns the next word, including any operator characters in it.
    std::string_view word()
    {
        const std::string_view text = rest();
        return text.substr(0, std::min(text.find_first_of(wordEnds), m_openCalls > 0 ? text.find(',') : text.size()));
    }
    std::string_view relationRun() { return rest().substr(0, rest().find_first_not_of(relationCharacters)); }

    /// Returns the longest prefix of the next word that satisfies `isKnown` and ends at an operator or with the word.
    /// Empty if there is none.
    std::string_view longestStart(const std::function<bool(std::string_view)>& isKnown)
    {
        constexpr std::size_t longestName = 256;
        const std::string_view whole = rest().substr(0, rest().find_first_of(wordEnds));
        for (std::size_t end = whole.size(); end != 0 && end != std::string_view::npos;
             end = whole.find_last_of(operatorCharacters, std::min(end - 1, longestName))) {
            if (isKnown(whole.substr(0, end)))
                return whole.substr(0, end);
        }
        return {};
    }

    bool takes(std::string_view symbol)
    {
        const bool matches = rest().starts_with(symbol);
        m_at += matches ? symbol.size() : 0;
        return matches;
    }
    bool takesWord(std::string_view keyword)
    {
        return word().size() == keyword.size() && asciiLower(word()) == keyword && takes(word());
    }

    [[noreturn]] void expected(std::string_view what)
    {
        std::string_view next = word();
        if (next.empty())
            next = relationRun();
        if (next.empty())
            next = rest().substr(0, 1);
        throw ParseError(fmt::format("expected {}, not {}", what, next.empty() ? "the end" : inQuotes(next)), m_at);
    }
    void requireDepth(int depth, int most = expressionLimits::depth)
    {
        if (depth > most)
            throw ParseError(fmt::format("an expression may nest {} deep at most", expressionLimits::depth), here());
    }

    /// Sets the expression's source text, from `start` to the current position.
    Expression withSourceText(Expression expression, std::size_t start) const
    {
        expression.start = start;
        expression.text = trimmed(m_text.substr(start, m_at - start));
        return expression;
    }
    Expression operation(Op op, std::vector<Expression> parts, std::size_t start)
    {
        Expression expression = withSourceText({.op = op, .parts = std::move(parts)}, start);
        assignType(expression, m_vocabulary);
        // The innermost expression adds four levels of its own: "or", "and", a comparison and a vector.
        requireDepth(heightOf(expression), expressionLimits::depth + 4);
        return expression;
    }
    template <typename... Parts>
    Expression operationOn(Op op, std::size_t start, Parts... parts)
    {
        std::vector<Expression> all;
        (all.push_back(std::move(parts)), ...);
        return operation(op, std::move(all), start);
    }
    Expression name(std::string_view characters)
    {
        const std::size_t start = here();
        m_at += characters.size();
        return withSourceText({.op = Op::Name, .name = std::string(characters)}, start);
    }

    Expression joined(Op op, int depth)
    {
        const std::size_t start = here();
        std::vector<Expression> parts;
        do {
            parts.push_back(op == Op::Or ? joined(Op::And, depth) : negation(depth));
        } while (takesWord(op == Op::Or ? "or" : "and"));
        return parts.size() == 1 ? std::move(parts.front()) : operation(op, std::move(parts), start);
    }

    Expression negation(int depth)
    {
        requireDepth(depth);
        const std::size_t start = here();
        return takesWord("not") ? operationOn(Op::Not, start, negation(depth + 1)) : comparison(depth);
    }

    /// Returns whether the next word is a value of `other`, whatever else it looks like, as in state == shut-down.
    bool isValueOf(const Expression& other)
    {
        const std::string_view next = word();
        if (next.empty() || m_vocabulary.isField(next) || trimmed(rest().substr(next.size())).starts_with('('))
            return false;
        return other.type == Type::Text ||
               (other.origin() && !numberIn(next) &&
                std::ranges::count(other.origin()->enumerants, asciiLower(next), asciiLower) > 0);
    }
    /// Returns whether the next word is a value of the field that it is compared with, as in shut-down == state.
    bool isValueOfWhatFollows()
    {
        const std::size_t start = here();
        m_at += word().size();
        const bool isCompared = !relationRun().empty() && takes(relationRun());
        const auto other = isCompared ? m_vocabulary.value(word()) : std::nullopt;
        m_at = start;
        return other && isValueOf(*other);
    }

    Expression comparison(int depth)
    {
        const std::size_t start = here();
        Expression left = isValueOfWhatFollows() ? name(word()) : binary(0, depth);
        const std::string_view symbol = relationRun();
        if (symbol.empty())
            return left;
        const auto* relation = std::ranges::find(relations, symbol);
        if (relation == relations.end())
            throw ParseError(inQuotes(symbol) + " is not one of <, <=, ==, !=, >= and >", m_at);
        takes(symbol);
        Expression right = isValueOf(left) ? name(word()) : binary(0, depth);
        return operationOn(static_cast<Op>(static_cast<int>(Op::Less) + (relation - relations.begin())), start,
                           std::move(left), std::move(right));
    }

    Expression binary(int level, int depth)
    {
        const std::size_t start = here();
        Expression left = unary(depth);
        for (;;) {
            const auto* next = std::ranges::find_if(operators, [&](const Operator& candidate) {
                return candidate.level >= level && rest().starts_with(candidate.symbol);
            });
            if (next == operators.end())
                return left;
            if (rest().starts_with("&&") || rest().starts_with("||"))
                expected("\"and\" or \"or\"");
            takes(next->symbol);
            Expression right = binary(next->level + 1, depth);
            left = operationOn(next->op, start, std::move(left), std::move(right));
        }
    }

    Expression unary(int depth)
    {
        requireDepth(depth);
        const std::size_t start = here();
        if (rest().starts_with('-') && knownValue().empty() && number().empty() && takes("-"))
            return operationOn(Op::Negate, start, unary(depth + 1));
        Expression operand = primary(depth);
        for (;;) {
            const bool isMachine = takesWord("on");
            if (!isMachine && !takesWord("of"))
                return operand;
            const Expression target = machineOrEntityName(isMachine);
            Op op = Op::OfEntity;
            if (isMachine)
                op = target.text == "owner" ? Op::OnOwner : Op::OnMachine;
            operand = operationOn(op, start, std::move(operand));
            operand.name = target.name;
        }
    }

    Expression machineOrEntityName(bool isMachine)
    {
        const auto isKnown = [&](std::string_view text) {
            return isMachine ? text == "owner" || m_vocabulary.isMachine(text) : m_vocabulary.isEntity(text);
        };
        if (word().empty() && !startsQuotation())
            expected(isMachine ? "a machine" : "an entity");
        // If any name is accepted, a dash is the only operator character that a name may contain.
        const bool acceptsAnyName = isKnown("");
        const std::string_view known =
            acceptsAnyName ? word().substr(0, word().find_first_of("+*/%&|,")) : longestStart(isKnown);
        const std::string_view unquoted = known.empty() ? word() : known;
        Expression target = startsQuotation() ? quotation() : name(unquoted);
        if (!isKnown(target.name)) {
            std::vector<std::string> names = isMachine ? m_vocabulary.machineNames() : m_vocabulary.entityNames();
            if (isMachine)
                names.emplace_back("owner");
            throw ParseError(unknownName(isMachine ? "machine" : "entity", target.name, names), target.start);
        }
        return target;
    }

    bool startsQuotation() { return rest().starts_with('"') || rest().starts_with('\''); }
    Expression quotation()
    {
        const std::size_t start = here();
        const std::size_t end = m_text.find(m_text[start], start + 1);
        if (end == std::string_view::npos)
            throw ParseError("this quotation mark is never closed", start);
        m_at = end + 1;
        return withSourceText({.op = Op::Name, .name = std::string(m_text.substr(start + 1, end - start - 1))}, start);
    }

    std::string_view knownValue()
    {
        return longestStart([this](std::string_view text) { return m_vocabulary.value(text).has_value(); });
    }
    std::string_view number()
    {
        return longestStart([](std::string_view text) { return numberIn(text).has_value(); });
    }

    Expression primary(int depth)
    {
        const std::size_t start = here();
        if (takes("(")) {
            Expression inner = joined(Op::Or, depth + 1);
            if (!takes(")"))
                expected("\")\"");
            return inner;
        }
        if (startsQuotation())
            return quotation();
        const std::string_view plain = word().substr(0, word().find_first_of(operatorCharacters));
        if (!plain.empty() && trimmed(rest().substr(plain.size())).starts_with('('))
            return call(plain, depth);
        const std::string_view known = knownValue();
        const std::string_view digits = number();
        if (auto value = known.size() >= digits.size() ? m_vocabulary.value(known) : std::nullopt;
            value && takes(known))
            return withSourceText(std::move(*value), start);
        if (const auto value = numberIn(digits); value && takes(digits))
            return withSourceText(constantOf(*value), start);
        if (plain.empty())
            expected("a field, a number or a name");
        if (plain == "time" && takes(plain))
            return withSourceText({.op = Op::Time, .type = Type::Real, .unit = "s"}, start);
        // Take the whole word, so that the suggestion for left-lge is left-leg.
        return name(word());
    }

    Expression call(std::string_view called, int depth)
    {
        const std::size_t start = here();
        const auto* function = std::ranges::find(functions, asciiLower(called), &Function::name);
        if (function == functions.end()) {
            std::vector<std::string> names(functions.size());
            std::ranges::transform(functions, names.begin(), &Function::name);
            throw ParseError(unknownName("function", called, names), start);
        }
        takes(called);
        takes("(");
        ++m_openCalls;
        const bool takesNames = Expression{function->op}.isAboutEvents();
        std::vector<Expression> arguments;
        while (!rest().starts_with(')') && (arguments.empty() || takes(",")))
            arguments.push_back(takesNames && !word().empty() ? name(word()) : joined(Op::Or, depth + 1));
        --m_openCalls;
        if (!takes(")"))
            expected("\",\" or \")\"");
        const bool takesMore = function->op == Op::Min || function->op == Op::Max;
        if (arguments.size() < function->arguments || (arguments.size() > function->arguments && !takesMore))
            throw ParseError(fmt::format("{} takes {}, like {}", function->name,
                                         function->arguments == 1 ? "one value" : "two values", function->example),
                             start);
        return operation(function->op, std::move(arguments), start);
    }

    std::string_view m_text;
    const Vocabulary& m_vocabulary;
    std::size_t m_at = 0;
    int m_openCalls = 0;
};

} // namespace

Expression parseWith(std::string_view text, const Vocabulary& vocabulary, bool isCondition)
try {
    return Parser(text, vocabulary).whole(isCondition);
} catch (const ParseError& error) {
    const auto characters = std::ranges::count_if(text.substr(0, error.byte()), std::not_fn(isUtf8Continuation));
    throw ExpressionError(error.what(), 1 + static_cast<int>(characters));
}

Expression parseExpression(std::string_view text, const Recording& recording)
{
    return parseWith(text, {recording.fields(), &recording}, false);
}

Expression parseCondition(std::string_view text, const Recording& recording)
{
    return parseWith(text, {recording.fields(), &recording}, true);
}

Expression parseExpression(std::string_view text, const FieldTable& fields)
{
    return parseWith(text, {fields, nullptr}, false);
}

Expression parseCondition(std::string_view text, const FieldTable& fields)
{
    return parseWith(text, {fields, nullptr}, true);
}

} // namespace walkerscope::analysis
