#include "sim/enforce/syntax/TokenReader.h"

#include <array>

namespace walkerscope::enforce {

namespace {

bool isKeyword(std::string_view word)
{
    constexpr std::array<std::string_view, 14> keywords{"if",     "else",   "for",    "foreach", "while",
                                                        "switch", "case",   "return", "break",   "continue",
                                                        "new",    "delete", "null",   "thread"};
    return word[0] >= 'b' && std::ranges::find(keywords, word) != keywords.end();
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

/// For one that endOfType() has found.
const TypeName* takeType(TokenReader& reader)
{
    TypeName type;
    for (; reader.isAt("ref") || reader.isAt("autoptr") || reader.isAt("const") || reader.isAt("notnull");
         reader.take())
        type.isStrong = type.isStrong || reader.isAt("ref") || reader.isAt("autoptr");
    type.name = reader.take().text;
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

struct Infix {
    std::string_view sign;
    int level = 0; ///< A higher one binds tighter; 0 for an assignment, and -1 for no operator.
    std::size_t tokens = 1;
};

Infix infixAt(const TokenReader& reader)
{
    constexpr std::array<Infix, 17> table{{{"||", 1},
                                           {"&&", 2},
                                           {"|", 3},
                                           {"^", 4},
                                           {"&", 5},
                                           {"==", 6},
                                           {"!=", 6},
                                           {"<", 7},
                                           {"<=", 7},
                                           {">", 7},
                                           {">=", 7},
                                           {"<<", 8},
                                           {">>", 8},
                                           {"+", 9},
                                           {"-", 9},
                                           {"*", 10},
                                           {"/", 10}}};
    const Token& token = reader.peek();
    if (token.kind != Token::Sign || std::string_view(";,)]}").find(token.text[0]) != std::string_view::npos)
        return {{}, -1};
    std::size_t tokens = 1;
    if (token.text == ">") {
        tokens += reader.isAt(">", tokens) && reader.touches(tokens) ? 1 : 0;
        tokens += reader.isAt("=", tokens) && reader.touches(tokens) ? 1 : 0;
    }
    const std::string_view sign(token.text.data(), token.text.size() + tokens - 1);
    const auto* known = std::ranges::find(table, sign == "%" ? "/" : sign, &Infix::sign);
    return {sign, known != table.end() ? known->level : sign.ends_with('=') ? 0 : -1, tokens};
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
            const Expression* right = infix(next.level == 0 ? 0 : next.level + 1);
            left = make(next.level == 0 ? Expression::Assign : Expression::Binary, left->place.begin, next.sign,
                        {left, right});
        }
        return left;
    }

    /// Up to and with the closing sign, after `first` if that is not null.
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
                           std::initializer_list<const Expression*> parts = {}, const TypeName* type = nullptr)
    {
        return m_reader.make(Expression{kind, m_reader.since(begin), text, m_reader.keep<Expression>(parts), type});
    }
    const Expression* makeList(Expression::Kind kind, std::uint32_t begin, List<Expression> parts,
                               const TypeName* type = nullptr)
    {
        return m_reader.make(Expression{kind, m_reader.since(begin), {}, parts, type});
    }

    /// `(a) - b` is a difference, and `(a)` at the end of a line a value, unless `a` can only be a type.
    bool isAtCast() const
    {
        const std::size_t end = m_reader.isAt("(") ? endOfType(m_reader, 1) : 0;
        if (end == 0 || !m_reader.isAt(")", end))
            return false;
        const Token& next = m_reader.peek(end + 1);
        const bool isPlainType = m_reader.isAt("int", 1) || m_reader.isAt("float", 1) || m_reader.isAt("bool", 1);
        if (next.kind == Token::Sign)
            return ((next.text == "(" || next.text == "{") && !next.startsLine) ||
                   (isPlainType && (next.text == "-" || next.text == "!" || next.text == "~"));
        return !next.startsLine &&
               (next.kind != Token::Word || !isKeyword(next.text) || next.text == "new" || next.text == "null");
    }

    const Expression* prefix()
    {
        const std::uint32_t begin = m_reader.here();
        const std::string_view sign = m_reader.peek().kind == Token::Sign ? m_reader.peek().text : "";
        if (sign == "!" || sign == "-" || sign == "+" || sign == "~" || sign == "++" || sign == "--") {
            const TokenReader::Nesting nesting(m_reader);
            m_reader.take();
            return make(Expression::Prefix, begin, sign, {prefix()});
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
        for (TokenReader::Nesting nesting(m_reader); m_reader.peek().kind == Token::Sign; nesting.deepen()) {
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
                const std::string_view sign = m_reader.take().text;
                left = make(Expression::Postfix, begin, sign, {left});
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
        if (token.kind != Token::Sign && token.kind != Token::End) {
            m_reader.take();
            return token.kind == Token::String
                       ? make(Expression::String, begin, token.text.substr(1, token.text.size() - 2))
                       : make(token.kind == Token::Float ? Expression::Float : Expression::Integer, begin, token.text);
        }
        if (m_reader.takes("{"))
            return makeList(Expression::Items, begin, list("}", nullptr));
        if (!m_reader.takes("("))
            m_reader.fail("a value");
        Expression inner = *infix(0);
        m_reader.expect(")");
        inner.place = m_reader.since(begin);
        return m_reader.make(inner);
    }

    const Expression* word()
    {
        const std::uint32_t begin = m_reader.here();
        if (m_reader.takes("new")) {
            const TypeName* type = tryType(m_reader);
            if (!type)
                m_reader.fail("a class");
            if (!type->arguments.empty() && m_reader.isAt("(", 1))
                m_reader.takes(">");
            return makeList(Expression::New, begin, m_reader.takes("(") ? list(")", nullptr) : List<Expression>(),
                            type);
        }
        if (const std::size_t end = m_reader.isAt("<", 1) ? endOfType(m_reader, 0) : 0;
            end > 0 && m_reader.peek(end).kind == Token::Sign &&
            std::string_view(".(),;").find(m_reader.peek(end).text[0]) != std::string_view::npos) {
            const TypeName* type = takeType(m_reader);
            return make(Expression::Generic, begin, type->name, {}, type);
        }
        const std::string_view text = m_reader.peek().text;
        const bool isNull = text == "null" || text == "NULL";
        if (!isNull && isKeyword(text))
            m_reader.fail("a value");
        m_reader.take();
        return make(isNull                              ? Expression::Null
                    : text == "true" || text == "false" ? Expression::Bool
                                                        : Expression::Name,
                    begin, text);
    }

    TokenReader& m_reader;
};

} // namespace

const TypeName* tryType(TokenReader& reader)
{
    return endOfType(reader, 0) == 0 ? nullptr : takeType(reader);
}

bool isAtDeclaration(const TokenReader& reader, bool onOneLine)
{
    const std::size_t end = endOfType(reader, 0);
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
