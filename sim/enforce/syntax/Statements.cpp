#include "sim/enforce/syntax/TokenReader.h"

#include <array>

namespace walkerscope::enforce {

namespace {

class StatementParser {
public:
    explicit StatementParser(TokenReader& reader) : m_reader(reader) {}

    const Statement* block(Statement::Kind kind, std::uint32_t begin, const Expression* subject = nullptr)
    {
        m_reader.expect("{");
        std::vector<const Statement*> statements;
        while (!m_reader.isAt("}") && !m_reader.isAtEnd()) {
            const std::size_t start = m_reader.position();
            try {
                if (!m_reader.takes(";"))
                    statements.push_back(statement());
            } catch (const TokenReader::Abandoned&) {
                m_reader.recover(start);
            }
        }
        m_reader.expect("}");
        return make(kind, begin, subject, statements);
    }

private:
    const Statement* make(Statement::Kind kind, std::uint32_t begin, const Expression* expression = nullptr,
                          const std::vector<const Statement*>& statements = {},
                          const std::vector<const Variable*>& variables = {})
    {
        return m_reader.make(Statement{kind, m_reader.since(begin), expression, m_reader.keep<Statement>(statements),
                                       m_reader.keep<Variable>(variables)});
    }
    const Statement* ended(const Statement* statement)
    {
        m_reader.endStatement();
        return statement;
    }
    const Expression* bracketed()
    {
        m_reader.expect("(");
        const Expression* condition = parseExpression(m_reader);
        m_reader.expect(")");
        return condition;
    }

    const Statement* statement()
    {
        const TokenReader::Nesting nesting(m_reader);
        const std::uint32_t begin = m_reader.here();
        if (m_reader.isAt("{"))
            return block(Statement::Block, begin);
        if (m_reader.isAt("}") || m_reader.takes(";"))
            return make(Statement::Block, begin);
        if (m_reader.takes("if"))
            return branches(begin);
        if (m_reader.takes("for"))
            return countingLoop(begin);
        if (m_reader.takes("foreach"))
            return loopOverItems(begin);
        if (m_reader.takes("while")) {
            const Expression* condition = bracketed();
            return make(Statement::While, begin, condition, {statement()});
        }
        if (m_reader.takes("switch"))
            return block(Statement::Switch, begin, bracketed());
        if (const bool isCase = m_reader.takes("case");
            isCase || (m_reader.isAt(":", 1) && m_reader.takes("default"))) {
            const Expression* value = isCase ? parseExpression(m_reader) : nullptr;
            m_reader.expect(":");
            return make(Statement::Case, begin, value);
        }
        if (m_reader.takes("return"))
            return ended(make(Statement::Return, begin, isAtResult() ? parseExpression(m_reader) : nullptr));
        for (const auto& [word, kind] : {std::pair("break", Statement::Break), {"continue", Statement::Continue}}) {
            if (m_reader.takes(word))
                return ended(make(kind, begin));
        }
        for (const auto& [word, kind] : {std::pair("delete", Statement::Delete), {"thread", Statement::Thread}}) {
            if (m_reader.takes(word))
                return ended(make(kind, begin, parseExpression(m_reader)));
        }
        return ended(simple());
    }

    /// A return without its semicolon has no result if the next line begins a statement.
    bool isAtResult() const
    {
        constexpr std::array words{"if",     "else", "for",     "foreach", "while",
                                   "switch", "case", "default", "return",  "break"};
        return !m_reader.isAt(";") && !m_reader.isAt("}") && !isAtDeclaration(m_reader, true) &&
               std::ranges::none_of(words, [this](const char* word) { return m_reader.isAt(word); });
    }

    /// A declaration or an expression.
    const Statement* simple()
    {
        const std::uint32_t begin = m_reader.here();
        const std::size_t start = m_reader.position();
        Variable shared;
        shared.modifiers = takeModifiers(m_reader);
        if (!isAtDeclaration(m_reader)) {
            m_reader.goBackTo(start);
            return make(Statement::Evaluate, begin, parseExpression(m_reader));
        }
        shared.type = tryType(m_reader);
        std::vector<const Variable*> variables;
        parseVariables(m_reader, shared, variables);
        return make(Statement::Declare, begin, nullptr, {}, variables);
    }

    const Statement* branches(std::uint32_t begin)
    {
        const Expression* condition = bracketed();
        std::vector statements{statement()};
        while (m_reader.isAt(";") && (m_reader.isAt("else", 1) || (m_reader.isAt(";", 1) && m_reader.isAt("else", 2))))
            m_reader.take();
        if (m_reader.takes("else"))
            statements.push_back(statement());
        return make(Statement::If, begin, condition, statements);
    }

    /// Parses a comma-separated list of declarations or expressions.
    const Statement* several(std::string_view closing)
    {
        const std::uint32_t begin = m_reader.here();
        std::vector<const Statement*> statements;
        while (!m_reader.isAt(closing) && (statements.empty() || m_reader.takes(",")))
            statements.push_back(simple());
        return make(Statement::Block, begin, nullptr, statements);
    }

    const Statement* countingLoop(std::uint32_t begin)
    {
        m_reader.expect("(");
        const Statement* start = several(";");
        m_reader.expect(";");
        const Expression* condition = m_reader.isAt(";") ? nullptr : parseExpression(m_reader);
        if (!m_reader.isAt(")"))
            m_reader.expect(";");
        const Statement* step = several(")");
        m_reader.takes(";");
        m_reader.expect(")");
        return make(Statement::For, begin, condition, {start, step, statement()});
    }

    const Statement* loopOverItems(std::uint32_t begin)
    {
        m_reader.expect("(");
        std::vector<const Variable*> variables;
        do {
            Variable variable;
            variable.modifiers = takeModifiers(m_reader);
            variable.type = tryType(m_reader);
            if (!variable.type)
                m_reader.fail("a type");
            variables.push_back(parseVariable(m_reader, variable));
        } while (m_reader.takes(","));
        m_reader.expect(":");
        const Expression* items = parseExpression(m_reader);
        m_reader.expect(")");
        return make(Statement::Foreach, begin, items, {statement()}, variables);
    }

    TokenReader& m_reader;
};

} // namespace

unsigned takeModifiers(TokenReader& reader)
{
    using namespace modifiers;
    constexpr std::array<std::pair<std::string_view, unsigned>, 20> words{{{"static", isStatic},
                                                                           {"const", isConst},
                                                                           {"ref", isStrong},
                                                                           {"autoptr", isStrong},
                                                                           {"out", isOut},
                                                                           {"inout", isOut},
                                                                           {"override", isOverride},
                                                                           {"proto", isNative},
                                                                           {"modded", isModded},
                                                                           {"private", isHidden},
                                                                           {"protected", isHidden},
                                                                           {"native", 0},
                                                                           {"external", 0},
                                                                           {"event", 0},
                                                                           {"sealed", 0},
                                                                           {"notnull", 0},
                                                                           {"volatile", 0},
                                                                           {"owned", 0},
                                                                           {"local", 0},
                                                                           {"reference", 0}}};
    unsigned taken = 0;
    // Some of them are also used as names.
    while (reader.peek().kind == Token::Word && reader.peek(1).kind == Token::Word && reader.peek().text[0] >= 'a') {
        const auto* word = std::ranges::find_if(words, [text = reader.peek().text](const auto& entry) {
            return entry.first[0] == text[0] && entry.first == text;
        });
        if (word == words.end())
            break;
        taken |= word->second;
        reader.take();
    }
    return taken;
}

const Variable* parseVariable(TokenReader& reader, Variable variable)
{
    reader.takeName(variable, "a name");
    while (!reader.peek().startsLine && reader.takes("[")) {
        variable.isArray = true;
        variable.length = reader.isAt("]") ? nullptr : parseExpression(reader);
        reader.expect("]");
    }
    if (reader.takes("=")) {
        variable.value = parseExpression(reader);
    } else if (reader.isAt("(") && variable.type) {
        const List<Expression> arguments = parseArguments(reader);
        variable.value = reader.makeExpression({.kind = Expression::New,
                                                .range = reader.since(variable.range.begin),
                                                .parts = arguments,
                                                .type = variable.type});
    }
    return reader.make(variable);
}

void parseVariables(TokenReader& reader, const Variable& shared, std::vector<const Variable*>& variables)
{
    variables.push_back(parseVariable(reader, shared));
    while (reader.takes(",") && !reader.isAt(";")) {
        Variable next = shared;
        if (const unsigned own = takeModifiers(reader); isAtDeclaration(reader, true)) {
            next.modifiers = own;
            next.type = tryType(reader);
        }
        variables.push_back(parseVariable(reader, next));
    }
}

const Statement* parseBlock(TokenReader& reader)
{
    return StatementParser(reader).block(Statement::Block, reader.here());
}

} // namespace walkerscope::enforce
