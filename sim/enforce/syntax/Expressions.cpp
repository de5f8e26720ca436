#include "protocol/base/Text.h"
#include "sim/enforce/syntax/TokenReader.h"

#include <array>
#include <charconv>

namespace walkerscope::enforce {

namespace {

bool isKeyword(std::string_view word)
{
    constexpr std::array<std::string_view, 14> keywords{"if",     "else",   "for",    "foreach", "while",
                                                        "switch", "case",   "return", "break",   "continue",
                                                        "new",    "delete", "null",   "thread"};
    return word[0] >= 'b' && std::ranges::any_of(keywords, [word](std::string_view keyword) {
               return keyword[0] == word[0] && keyword == word;
           });
}

/// The token after a type that begins `ahead` tokens on; 0 if none does. It makes nothing, as most tries fail.
std::size_t endOfType(const TokenReader& reader, std::size_t ahead, int depth = 0)
{
    constexpr int deepestTemplate = 16;
    while (reader.isAt("ref", ahead) || reader.isAt("autoptr", ahead) || reader.isAt("const", ahead) ||
           reader.isAt("notnull", ahead))
        ++ahead;
    if (reader.peek(ahead).kind != Token::Word || isKeyword(reader.peek(ahead).text) || depth > deepestTemplate)
        return 0;
    if (reader.isAt("<", ++ahead)) {
        do {
            ++ahead;
            if (!reader.isAt(">", ahead))
                ahead = endOfType(reader, ahead, depth + 1);
            if (ahead == 0)
                return 0;
        } while (reader.isAt(",", ahead));
        if (!reader.isAt(">", ahead++))
            return 0;
    }
    return reader.isAt("[", ahead) && reader.isAt("]", ahead + 1) ? ahead + 2 : ahead;
}

/// Takes a type that endOfType() has found.
const TypeName* takeType(TokenReader& reader)
{
    TypeName type;
    for (; reader.isAt("ref") || reader.isAt("autoptr") || reader.isAt("const") || reader.isAt("notnull");
         reader.take())
        type.isStrong = type.isStrong || reader.isAt("ref") || reader.isAt("autoptr");
    const std::uint32_t begin = reader.here();
    type.name = reader.take().text;
    type.range = reader.since(begin);
    if (reader.takes("<")) {
        std::vector<const TypeName*> arguments;
        while (!reader.takes(">")) {
            if (!reader.takes(","))
                arguments.push_back(takeType(reader));
        }
        type.arguments = reader.keep<TypeName>(arguments);
    }
    type.isArray = reader.isAt("]", 1) && reader.takes("[") && reader.takes("]");
    return reader.make(type);
}

constexpr int assignmentLevel = 0;
constexpr int noOperator = -1;

struct Infix {
    std::string_view text;
    int level = noOperator; ///< A higher one binds tighter.
    Operator op = Operator::None;
    std::size_t tokens = 1;
};

Infix infixAt(const TokenReader& reader)
{
    using enum Operator;
    static constexpr std::array<Infix, 18> table{{{"+", 9, Add},
                                                  {"-", 9, Subtract},
                                                  {"*", 10, Multiply},
                                                  {"/", 10, Divide},
                                                  {"%", 10, Remainder},
                                                  {"||", 1, Or},
                                                  {"&&", 2, And},
                                                  {"==", 6, Equal},
                                                  {"!=", 6, NotEqual},
                                                  {"<", 7, Less},
                                                  {"<=", 7, LessEqual},
                                                  {">", 7, Greater},
                                                  {">=", 7, GreaterEqual},
                                                  {"|", 3, BitOr},
                                                  {"^", 4, BitXor},
                                                  {"&", 5, BitAnd},
                                                  {"<<", 8, ShiftLeft},
                                                  {">>", 8, ShiftRight}}};
    const Token& token = reader.peek();
    if (token.kind != Token::Punctuation || std::string_view(";,)]}").find(token.text[0]) != std::string_view::npos)
        return {};
    if (token.text == "=")
        return {token.text, assignmentLevel};
    std::size_t tokens = 1;
    if (token.text == ">") {
        tokens += reader.isAt(">", tokens) && reader.touches(tokens) ? 1 : 0;
        tokens += reader.isAt("=", tokens) && reader.touches(tokens) ? 1 : 0;
    }
    const std::string_view text(token.text.data(), token.text.size() + tokens - 1);
    if (const auto* known = std::ranges::find(table, text, &Infix::text); known != table.end())
        return {text, known->level, known->op, tokens};
    const auto* compound = std::ranges::find(table, text.substr(0, text.size() - 1), &Infix::text);
    return text.ends_with('=') && compound != table.end() ? Infix{text, assignmentLevel, compound->op, tokens}
                                                          : Infix();
}

Operator unaryOperatorOf(const Token& token)
{
    using enum Operator;
    constexpr std::pair<std::string_view, Operator> table[] = {{"!", Not},        {"-", Negate},     {"+", Plus},
                                                               {"~", Complement}, {"++", Increment}, {"--", Decrement}};
    if (token.kind != Token::Punctuation)
        return None;
    for (const auto& [text, op] : table) {
        if (token.text[0] == text[0] && token.text == text)
            return op;
    }
    return None;
}

/// Parses an integer literal, and wraps it to 32 bits.
std::int32_t integerValueOf(std::string_view text)
{
    const bool isHex = text.size() > 2 && (text[1] == 'x' || text[1] == 'X');
    std::uint64_t number = 0;
    std::from_chars(text.data() + (isHex ? 2 : 0), text.data() + text.size(), number, isHex ? 16 : 10);
    return static_cast<std::int32_t>(number);
}

class ExpressionParser {
public:
    explicit ExpressionParser(TokenReader& reader) : m_reader(reader) {}

    const Expression* infix(int least)
    {
        TokenReader::Nesting nesting(m_reader);
        const Expression* left = prefix();
        for (Infix next = infixAt(m_reader); next.level >= least; next = infixAt(m_reader), nesting.deepen()) {
            m_reader.goBackTo(m_reader.position() + next.tokens);
            const bool assigns = next.level == assignmentLevel;
            const Expression* right = infix(assigns ? assignmentLevel : next.level + 1);
            left = make(assigns ? Expression::Assign : Expression::Binary, left->range.begin, next.text, {left, right},
                        nullptr, next.op);
        }
        return left;
    }

    /// Parses a comma-separated list and its closing bracket. Unless `first` is null, the result begins with it.
    List<Expression> list(std::string_view closing, const Expression* first)
    {
        std::vector<const Expression*> items(first ? 1 : 0, first);
        while (!m_reader.takes(closing)) {
            const std::uint32_t begin = m_reader.here();
            if (m_reader.peek().kind == Token::Word && m_reader.isAt(":", 1)) {
                const std::string_view name = m_reader.take().text;
                m_reader.take();
                items.push_back(make(Expression::Named, begin, name, {infix(0)}));
            } else {
                items.push_back(infix(0));
            }
            if (!m_reader.takes(",") && !m_reader.isAt(closing))
                m_reader.fail("\",\" or \"" + std::string(closing) + '"');
        }
        return m_reader.keep<Expression>(items);
    }

private:
    const Expression* make(Expression::Kind kind, std::uint32_t begin, std::string_view text = {},
                           std::initializer_list<const Expression*> parts = {}, const TypeName* type = nullptr,
                           Operator op = Operator::None)
    {
        return m_reader.makeExpression({.kind = kind,
                                        .op = op,
                                        .range = m_reader.since(begin),
                                        .text = text,
                                        .parts = m_reader.keep<Expression>(parts),
                                        .type = type});
    }

    /// For the token that was just taken.
    const Expression* makeLiteral(Expression::Kind kind, std::uint32_t begin, std::string_view text)
    {
        constexpr double largest = std::numeric_limits<float>::max();
        Expression literal{.kind = kind, .range = m_reader.since(begin), .text = text};
        if (kind == Expression::Float)
            literal.real = static_cast<float>(std::min(parseNumber<double>(text).value_or(0), largest));
        else
            literal.integer = kind == Expression::Bool ? static_cast<int>(text == "true") : integerValueOf(text);
        return m_reader.makeExpression(literal);
    }
    const Expression* makeList(Expression::Kind kind, std::uint32_t begin, List<Expression> parts,
                               const TypeName* type = nullptr)
    {
        return m_reader.makeExpression({.kind = kind, .range = m_reader.since(begin), .parts = parts, .type = type});
    }

    /// `(a) - b` is a difference, and `(a)` at the end of a line a value, unless `a` can only be a type.
    bool isAtCast() const
    {
        const std::size_t end = m_reader.isAt("(") ? endOfType(m_reader, 1) : 0;
        if (end == 0 || !m_reader.isAt(")", end))
            return false;
        const Token& next = m_reader.peek(end + 1);
        const bool isPlainType = m_reader.isAt("int", 1) || m_reader.isAt("float", 1) || m_reader.isAt("bool", 1);
        if (next.kind == Token::Punctuation)
            return ((next.text == "(" || next.text == "{") && !next.startsLine) ||
                   (isPlainType && (next.text == "-" || next.text == "!" || next.text == "~"));
        return !next.startsLine &&
               (next.kind != Token::Word || !isKeyword(next.text) || next.text == "new" || next.text == "null");
    }

    const Expression* prefix()
    {
        const std::uint32_t begin = m_reader.here();
        if (const Operator op = unaryOperatorOf(m_reader.peek()); op != Operator::None) {
            const TokenReader::Nesting nesting(m_reader);
            const std::string_view text = m_reader.take().text;
            return make(Expression::Prefix, begin, text, {prefix()}, nullptr, op);
        }
        if (!isAtCast())
            return postfix();
        const TokenReader::Nesting nesting(m_reader);
        m_reader.take();
        const TypeName* type = takeType(m_reader);
        m_reader.take();
        return make(Expression::Cast, begin, {}, {prefix()}, type);
    }

    const Expression* postfix()
    {
        const std::uint32_t begin = m_reader.here();
        const Expression* left = primary();
        for (TokenReader::Nesting nesting(m_reader); m_reader.peek().kind == Token::Punctuation; nesting.deepen()) {
            // On a new line, these begin an attribute or a statement after a missing semicolon.
            const bool goesOn = !m_reader.peek().startsLine;
            if (m_reader.takes(".")) {
                if (m_reader.peek().kind != Token::Word)
                    m_reader.fail("the name of a member");
                const std::string_view name = m_reader.take().text;
                left = make(Expression::Member, begin, name, {left});
            } else if (m_reader.takes("(")) {
                left = makeList(Expression::Call, begin, list(")", left));
            } else if (goesOn && m_reader.takes("[")) {
                const Expression* index = infix(0);
                m_reader.expect("]");
                left = make(Expression::Index, begin, {}, {left, index});
            } else if (goesOn && (m_reader.isAt("++") || m_reader.isAt("--"))) {
                const Token& token = m_reader.take();
                left = make(Expression::Postfix, begin, token.text, {left}, nullptr, unaryOperatorOf(token));
            } else {
                break;
            }
        }
        return left;
    }

    const Expression* primary()
    {
        const std::uint32_t begin = m_reader.here();
        const Token& token = m_reader.peek();
        if (token.kind == Token::Word)
            return word();
        if (token.kind != Token::Punctuation && token.kind != Token::End) {
            m_reader.take();
            if (token.kind == Token::String)
                return make(Expression::String, begin, token.text.substr(1, token.text.size() - 2));
            return makeLiteral(token.kind == Token::Float ? Expression::Float : Expression::Integer, begin, token.text);
        }
        if (m_reader.takes("{"))
            return makeList(Expression::Items, begin, list("}", nullptr));
        if (!m_reader.takes("("))
            m_reader.fail("a value");
        Expression inner = *infix(0);
        m_reader.expect(")");
        inner.range = m_reader.since(begin);
        return m_reader.make(inner);
    }

    const Expression* word()
    {
        const std::uint32_t begin = m_reader.here();
        if (m_reader.takes("new")) {
            const TypeName* type = tryType(m_reader);
            if (!type)
                m_reader.fail("a class");

            return makeList(Expression::New, begin, m_reader.takes("(") ? list(")", nullptr) : List<Expression>(),
                            type);
        }
        if (const std::size_t end = m_reader.isAt("<", 1) ? endOfType(m_reader, 0) : 0;
            end > 0 && m_reader.peek(end).kind == Token::Punctuation &&
            std::string_view(".(),;").find(m_reader.peek(end).text[0]) != std::string_view::npos) {
            const TypeName* type = takeType(m_reader);
            return make(Expression::Generic, begin, type->name, {}, type);
        }
        const std::string_view text = m_reader.peek().text;
        const bool isNull = text == "null" || text == "NULL";
        if (!isNull && isKeyword(text))
            m_reader.fail("a value");
        m_reader.take();
        if (text == "true" || text == "false")
            return makeLiteral(Expression::Bool, begin, text);
        return make(isNull ? Expression::Null : Expression::Name, begin, text);
    }

    TokenReader& m_reader;
};

} // namespace

const TypeName* tryType(TokenReader& reader)
{
    const TypeName* type = endOfType(reader, 0) == 0 ? nullptr : takeType(reader);
    // The game accepts one > too many after a template.
    if (type && !type->arguments.empty())
        reader.takes(">");
    return type;
}

bool isAtDeclaration(const TokenReader& reader, bool onOneLine)
{
    std::size_t end = endOfType(reader, 0);
    end += end > 0 && reader.isAt(">", end - 1) && reader.isAt(">", end) ? 1 : 0;
    return end > 0 && reader.peek(end).kind == Token::Word && !isKeyword(reader.peek(end).text) &&
           !(onOneLine && reader.peek(end).startsLine);
}

const Expression* parseExpression(TokenReader& reader)
{
    return ExpressionParser(reader).infix(0);
}

List<Expression> parseArguments(TokenReader& reader, const Expression* callee)
{
    reader.expect("(");
    return ExpressionParser(reader).list(")", callee);
}

} // namespace walkerscope::enforce
