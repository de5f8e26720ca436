#include "sim/enforce/syntax/TokenReader.h"

#include "protocol/base/Text.h"

#include <fmt/format.h>

namespace walkerscope::enforce {

namespace {

/// A file with more errors is taken to be in another language.
constexpr std::size_t mostSyntaxErrors = 100;

} // namespace

void TokenReader::Nesting::deepen()
{
    if (++m_reader.m_depth <= limits::nesting)
        return;
    m_reader.m_depth = m_before;
    m_reader.abandon(fmt::format("this is nested deeper than the limit of {}", limits::nesting));
}

void TokenReader::abandon(std::string message)
{
    if (m_script.errors.size() < mostSyntaxErrors)
        m_script.errors.push_back(
            {{here(), here() + static_cast<std::uint32_t>(peek().text.size())}, std::move(message)});
    throw Abandoned();
}

void TokenReader::fail(std::string_view expected)
{
    abandon(fmt::format("expected {}, not {}", expected, isAtEnd() ? "the end of the file" : inQuotes(peek().text)));
}

void TokenReader::expect(std::string_view text)
{
    if (!takes(text))
        fail(inQuotes(text));
}

void TokenReader::takeName(Declaration& declaration, std::string_view what)
{
    if (peek().kind != Token::Word)
        fail(what);
    const std::uint32_t begin = here();
    declaration.name = take().text;
    declaration.range = since(begin);
}

void TokenReader::endStatement()
{
    if (!takes(";") && !peek().startsLine && !isAt("}"))
        fail("\";\"");
}

void TokenReader::recover(std::size_t start)
{
    const std::size_t failed = std::exchange(m_next, start);
    if (m_script.errors.size() >= mostSyntaxErrors)
        m_next = m_tokens.size() - 1;
    for (int open = 0; !isAtEnd() && (open > 0 || m_next == start || !isAt("}"));) {
        const std::string_view text = take().text;
        if (text == "{")
            ++open;
        else if (text == "}")
            --open;
        if (open <= 0 && m_next > failed && (text == ";" || text == "}"))
            return;
    }
}

} // namespace walkerscope::enforce
