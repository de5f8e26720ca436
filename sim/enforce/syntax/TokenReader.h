#pragma once

#include "sim/enforce/syntax/Parser.h"

#include <algorithm>
#include <exception>

namespace walkerscope::enforce {

/// The parser's position among the tokens. It also allocates the tree's nodes.
class TokenReader {
public:
    /// Thrown after an error is noted, to unwind to a point where the parser can resume.
    struct Abandoned : std::exception {};

    /// Counts a level of nesting for as long as it lives.
    class Nesting {
    public:
        explicit Nesting(TokenReader& reader) : m_reader(reader), m_before(reader.m_depth) { deepen(); }
        Nesting(const Nesting&) = delete;
        Nesting& operator=(const Nesting&) = delete;
        ~Nesting() { m_reader.m_depth = m_before; }
        void deepen();

    private:
        TokenReader& m_reader;
        int m_before;
    };

    TokenReader(Script& script, const Defines& defines) : m_script(script), m_tokens(tokenise(script, defines)) {}

    Script& script() { return m_script; }
    // These are inlined so that the comparison with a literal takes no call.
    [[gnu::always_inline]] const Token& peek(std::size_t ahead = 0) const
    {
        return m_tokens[std::min(m_next + ahead, m_tokens.size() - 1)];
    }
    [[gnu::always_inline]] bool isAt(std::string_view text, std::size_t ahead = 0) const
    {
        return peek(ahead).text == text;
    }
    bool isAtEnd() const { return peek().kind == Token::End; }
    /// Whether that token follows the one before it without a blank.
    bool touches(std::size_t ahead) const
    {
        return std::to_address(peek(ahead - 1).text.end()) == peek(ahead).text.data();
    }
    std::size_t position() const { return m_next; }
    void goBackTo(std::size_t position) { m_next = position; }

    const Token& take() { return m_tokens[isAtEnd() ? m_next : m_next++]; }
    [[gnu::always_inline]] bool takes(std::string_view text)
    {
        const bool matches = isAt(text);
        m_next += matches ? 1 : 0;
        return matches;
    }
    void expect(std::string_view text);
    /// Takes a word as the declaration's name.
    void takeName(Declaration& declaration, std::string_view what);
    /// Takes a semicolon, which may be missing at the end of a line or a block.
    void endStatement();
    [[noreturn]] void fail(std::string_view expected);
    /// Skips the faulty construct that began at `start`: past its semicolon or block, or to the end of the enclosing
    /// block.
    void recover(std::size_t start);

    std::uint32_t here() const { return static_cast<std::uint32_t>(peek().text.data() - m_script.source.data()); }
    /// The range from `begin` to the end of the last token taken.
    SourceRange since(std::uint32_t begin) const
    {
        const std::string_view last = m_tokens[std::max<std::size_t>(m_next, 1) - 1].text;
        return {begin,
                std::max(begin, static_cast<std::uint32_t>(std::to_address(last.end()) - m_script.source.data()))};
    }

    template <typename Node>
    Node* make(const Node& node)
    {
        return std::pmr::polymorphic_allocator<>(&m_script.arena).new_object<Node>(node);
    }
    const Expression* makeExpression(Expression expression)
    {
        expression.id = m_expressionCount++;
        return make(expression);
    }
    std::uint32_t expressionCount() const { return m_expressionCount; }
    /// Copies the list into the script's arena.
    template <typename Node>
    List<Node> keep(List<Node> nodes)
    {
        if (nodes.empty())
            return {};
        const Node** kept = std::pmr::polymorphic_allocator<const Node*>(&m_script.arena).allocate(nodes.size());
        std::ranges::copy(nodes, kept);
        return {kept, nodes.size()};
    }

private:
    [[noreturn]] void abandon(std::string message);

    Script& m_script;
    std::vector<Token> m_tokens;
    std::size_t m_next = 0;
    int m_depth = 0;
    std::uint32_t m_expressionCount = 0;
};

// In Expressions.cpp.

/// Parses a type. If there is none here, it takes nothing and returns null.
const TypeName* tryType(TokenReader& reader);
/// Whether a type stands here, and then a name.
bool isAtDeclaration(const TokenReader& reader, bool onOneLine = false);
const Expression* parseExpression(TokenReader& reader);
/// Parses arguments, from the opening bracket on.
List<Expression> parseArguments(TokenReader& reader, const Expression* callee = nullptr);

// In Statements.cpp.

unsigned takeModifiers(TokenReader& reader);
/// Parses the variables of one declaration, from the first name up to the semicolon.
void parseVariables(TokenReader& reader, const Variable& shared, std::vector<const Variable*>& variables);
/// Parses a variable, from its name on.
const Variable* parseVariable(TokenReader& reader, Variable variable);
const Statement* parseBlock(TokenReader& reader);

} // namespace walkerscope::enforce
