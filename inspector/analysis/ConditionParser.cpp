#include "inspector/analysis/Condition.h"
#include "protocol/model/Text.h"

#include <fmt/format.h>

namespace walkerscope::analysis {
namespace {

constexpr std::array<std::string_view, 6> operatorNames{"<", "<=", "==", "!=", ">=", ">"};
constexpr int deepestNesting = 100;

struct Token {
    enum Kind { Word, Quoted, Operator, Bracket, End };
    Kind kind = End;
    std::string text;
    int position = 0;

    std::string shown() const { return kind == End ? "the end" : inQuotes(text); }
};

std::vector<Token> tokenise(std::string_view text)
{
    constexpr std::string_view blanks = " \t\r\n";
    constexpr std::string_view operators = "<>=!";
    const auto positionOf = [text](std::size_t byte) {
        return 1 +
               static_cast<int>(std::ranges::count_if(text.substr(0, byte), [](char c) { return (c & 0xC0) != 0x80; }));
    };
    std::vector<Token> tokens;
    for (std::size_t at = 0; (at = text.find_first_not_of(blanks, at)) != std::string_view::npos;) {
        Token token{Token::Word, "", positionOf(at)};
        std::size_t end = std::min(text.find_first_of(" \t\r\n<>=!()\"'", at), text.size());
        if (text[at] == '"' || text[at] == '\'') {
            end = text.find(text[at], at + 1);
            if (end == std::string_view::npos)
                throw ConditionError("this quotation mark is never closed", token.position);
            tokens.push_back({Token::Quoted, std::string(text.substr(at + 1, end - at - 1)), token.position});
            at = end + 1;
            continue;
        }
        if (end == at) {
            token.kind = operators.find(text[at]) == std::string_view::npos ? Token::Bracket : Token::Operator;
            end = token.kind == Token::Bracket ? at + 1 : std::min(text.find_first_not_of(operators, at), text.size());
        }
        token.text = text.substr(at, end - at);
        tokens.push_back(token);
        at = end;
    }
    tokens.push_back({Token::End, "", positionOf(text.size())});
    return tokens;
}

std::optional<Value> numberOf(const Token& token)
{
    const std::string_view digits = std::string_view(token.text).substr(token.text.starts_with('+') ? 1 : 0);
    if (token.kind != Token::Word)
        return std::nullopt;
    if (const auto integer = parseNumber<std::int64_t>(digits))
        return *integer;
    const auto real = parseNumber<double>(digits);
    return real && std::isfinite(*real) ? std::optional<Value>(*real) : std::nullopt;
}

class Parser {
public:
    Parser(std::string_view text, const FieldTable& fields) : m_tokens(tokenise(text)), m_fields(fields) {}

    Condition whole()
    {
        Condition condition = joined(Condition::Or, 0);
        if (next().kind != Token::End)
            throw ConditionError("expected \"and\" or \"or\", not " + next().shown(), next().position);
        return condition;
    }

private:
    const Token& next() const { return m_tokens[m_next]; }
    bool takes(std::string_view word)
    {
        const bool matches = next().kind != Token::Quoted && asciiLower(next().text) == word;
        m_next += matches ? 1 : 0;
        return matches;
    }

    Condition joined(Condition::Kind kind, int depth)
    {
        Condition all{kind};
        do {
            all.parts.push_back(kind == Condition::Or ? joined(Condition::And, depth) : term(depth));
        } while (takes(kind == Condition::Or ? "or" : "and"));
        return all.parts.size() == 1 ? std::move(all.parts.front()) : all;
    }

    Condition term(int depth)
    {
        if (depth > deepestNesting)
            throw ConditionError(fmt::format("a condition may nest {} deep at most", deepestNesting), next().position);
        if (takes("not"))
            return {Condition::Not, {}, {term(depth + 1)}};
        if (!takes("("))
            return {Condition::Compare, comparison()};
        Condition inner = joined(Condition::Or, depth + 1);
        if (!takes(")"))
            throw ConditionError("expected \")\", not " + next().shown(), next().position);
        return inner;
    }

    const Token& operand()
    {
        if (next().kind != Token::Word && next().kind != Token::Quoted)
            throw ConditionError("expected a field, a number or a name, not " + next().shown(), next().position);
        return m_tokens[m_next++];
    }

    const FieldInfo* fieldOf(const Token& token) const
    {
        const FieldInfo* field = token.kind == Token::Word ? m_fields.find(token.text) : nullptr;
        if (!field || field->id < builtinFieldCount)
            return field;
        // An entity's own watch comes before the machine's of that name.
        const auto own = std::ranges::find_if(m_fields.all(), [field](const FieldInfo& other) {
            return other.scope == FieldScope::Entity && other.type != FieldType::EventCount &&
                   other.name == field->name;
        });
        return own == m_fields.all().end() ? field : &*own;
    }

    [[noreturn]] void refuseAsField(const Token& token) const
    {
        std::vector<std::string> names = m_fields.names(FieldScope::Entity);
        std::ranges::copy(m_fields.names(FieldScope::Machine), std::back_inserter(names));
        throw ConditionError(unknownName("field", token.text, names), token.position);
    }

    Comparison comparison()
    {
        const Token& left = operand();
        if (next().kind != Token::Operator) {
            if (!fieldOf(left))
                refuseAsField(left);
            if (fieldOf(left)->type == FieldType::Bool)
                return {*fieldOf(left), Comparison::Equal, Value(true)};
            throw ConditionError("expected <, <=, ==, !=, >= or >, not " + next().shown(), next().position);
        }
        const auto* name = std::ranges::find(operatorNames, next().text);
        if (name == operatorNames.end())
            throw ConditionError(next().shown() + " is not one of <, <=, ==, !=, >= and >", next().position);
        ++m_next;
        const auto relation = static_cast<Comparison::Operator>(name - operatorNames.begin());
        const Token& right = operand();
        if (const FieldInfo* field = fieldOf(left))
            return {*field, relation, counterpart(*field, right)};
        if (!fieldOf(right))
            refuseAsField(numberOf(left) || left.kind == Token::Quoted ? right : left);
        if (left.kind == Token::Word && !numberOf(left) && left.text.find('.') != std::string::npos)
            refuseAsField(left);
        const bool symmetric = relation == Comparison::Equal || relation == Comparison::NotEqual;
        return {*fieldOf(right),
                symmetric ? relation : static_cast<Comparison::Operator>(Comparison::Greater - relation),
                counterpart(*fieldOf(right), left)};
    }

    /// What a token means when it is compared with the field.
    std::variant<Value, FieldInfo> counterpart(const FieldInfo& field, const Token& token) const
    {
        if (const FieldInfo* other = fieldOf(token)) {
            if ((other->type == FieldType::Text) != (field.type == FieldType::Text))
                throw ConditionError(
                    fmt::format("{} and {} cannot be compared, as only one is text", field.name, other->name),
                    token.position);
            return *other;
        }
        if (field.type == FieldType::Text) {
            const auto number = field.enumerants.empty() ? std::nullopt : numberOf(token);
            return Value(number ? toText(withName(*number, field.enumerants)) : token.text);
        }
        if (const auto number = numberOf(token)) {
            // 0.9 means the float that prints as 0.9.
            const auto* real = std::get_if<double>(&*number);
            const bool narrows = real && field.type == FieldType::Single && std::abs(*real) < 1e38;
            return narrows ? Value(static_cast<float>(*real)) : *number;
        }
        const auto names = field.type == FieldType::Bool ? std::vector<std::string>{"false", "true"} : field.enumerants;
        if (names.empty())
            refuseAsField(token);
        const auto found = std::ranges::find(names, asciiLower(token.text), asciiLower);
        if (found == names.end())
            throw ConditionError(unknownName("value of " + field.name, token.text, names), token.position);
        return Value(std::int64_t{found - names.begin()});
    }

    std::vector<Token> m_tokens;
    std::size_t m_next = 0;
    const FieldTable& m_fields;
};

} // namespace

Condition parseCondition(std::string_view text, const FieldTable& fields)
{
    return Parser(text, fields).whole();
}

void requireValidCondition(const Expectation& expectation, const FieldTable& fields, const std::string& source)
try {
    parseCondition(expectation.condition, fields);
} catch (const ConditionError& error) {
    throw Error(fmt::format("{}: in the condition of {}, at {}", source, inQuotes(expectation.name), error.what()));
}

} // namespace walkerscope::analysis
