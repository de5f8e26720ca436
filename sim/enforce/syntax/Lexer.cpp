#include "sim/enforce/syntax/Lexer.h"

#include "protocol/base/Text.h"
#include "protocol/base/Utf8.h"

#include <algorithm>
#include <array>
#include <functional>

namespace walkerscope::enforce {

namespace {

constexpr std::size_t mostLexicalErrors = 100;

bool isDigit(char character)
{
    return character >= '0' && character <= '9';
}

bool isWordCharacter(char character)
{
    // A table has no branches to mispredict.
    static constexpr auto table = [] {
        std::array<bool, 256> isInWord{};
        for (const unsigned char member :
             std::string_view("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789"))
            isInWord[member] = true;
        return isInWord;
    }();
    return table[static_cast<unsigned char>(character)];
}

class Lexer {
public:
    Lexer(Script& script, const Defines& defines) : m_script(script), m_source(script.source), m_given(defines) {}

    std::vector<Token> run()
    {
        m_tokens.reserve(m_source.size() / 6);
        while (m_at < m_source.size())
            step();
        if (!isActive())
            m_script.cutShortBy = m_lastCut;
        m_tokens.push_back({m_source.substr(m_source.size()), Token::End, true});
        return std::move(m_tokens);
    }

private:
    /// The source is a string, and so ends with a zero.
    char peek(std::size_t ahead = 0) const { return m_script.source[std::min(m_at + ahead, m_source.size())]; }
    bool isActive() const { return m_failing == 0; }
    /// The test must fail for the zero at the end.
    [[gnu::always_inline]] void skipWhile(bool (*test)(char))
    {
        const char* at = m_script.source.c_str() + m_at;
        while (test(*at))
            ++at;
        m_at = at - m_script.source.c_str();
    }
    void addError(std::size_t start, std::string message)
    {
        if (m_script.errors.size() < mostLexicalErrors)
            m_script.errors.push_back(
                {{static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(start + 1)}, std::move(message)});
    }
    void add(Token::Kind kind, std::size_t start)
    {
        if (isActive())
            m_tokens.emplace_back() = {m_source.substr(start, m_at - start), kind, std::exchange(m_startsLine, false)};
        else if (kind == Token::Word)
            m_script.skippedWords.push_back(m_source.substr(start, m_at - start));
    }

    void step()
    {
        const std::size_t start = m_at;
        const char character = peek();
        if (character == ' ' || character == '\t' || character == '\n' || character == '\f' || character == '\v') {
            m_startsLine = m_startsLine || character == '\n';
            ++m_at;
            skipWhile([](char next) { return next == '\t' || next == ' '; });
        } else if (isDigit(character) || (character == '.' && isDigit(peek(1)))) {
            add(number(), start);
        } else if (isWordCharacter(character)) {
            skipWhile(isWordCharacter);
            add(Token::Word, start);
        } else if (character == '/' && peek(1) == '/') {
            m_at = std::min(m_source.find('\n', m_at), m_source.size());
        } else if (character == '/' && peek(1) == '*') {
            blockComment();
        } else if (character == '"') {
            string();
        } else if (character == '#') {
            directive();
        } else {
            punctuation();
        }
    }

    Token::Kind number()
    {
        if (peek() == '0' && (peek(1) == 'x' || peek(1) == 'X')) {
            skipWhile(isWordCharacter);
            return Token::Integer;
        }
        const std::size_t start = m_at;
        skipWhile(isDigit);
        const std::size_t whole = m_at;
        if (peek() == '.' && (isDigit(peek(1)) || !isWordCharacter(peek(1)))) {
            ++m_at;
            skipWhile(isDigit);
        }
        if ((peek() == 'e' || peek() == 'E') &&
            (isDigit(peek(1)) || ((peek(1) == '-' || peek(1) == '+') && isDigit(peek(2))))) {
            m_at += 2;
            skipWhile(isDigit);
        }
        // A name may begin with a digit, like 3D.
        if (m_at == whole && whole > start && isWordCharacter(peek())) {
            skipWhile(isWordCharacter);
            return Token::Word;
        }
        return m_at == whole ? Token::Integer : Token::Float;
    }

    void blockComment()
    {
        // As in the game, an unclosed comment runs to the end of the file.
        const std::size_t end = std::min(m_source.find("*/", m_at + 2), m_source.size());
        m_startsLine = m_startsLine || m_source.substr(m_at, end - m_at).find('\n') != std::string_view::npos;
        m_at = std::min(end + 2, m_source.size());
    }

    void string()
    {
        const std::size_t start = m_at++;
        while (m_at < m_source.size() && peek() != '"' && peek() != '\n')
            m_at = std::min(m_at + (peek() == '\\' ? 2 : 1), m_source.size());
        if (peek() == '"') {
            ++m_at;
            add(Token::String, start);
        } else if (isActive()) {
            addError(start, "this string is not closed on its line");
        }
    }

    void directive()
    {
        const std::size_t start = m_at++;
        const auto nextWord = [this] {
            skipWhile([](char character) { return character == ' ' || character == '\t'; });
            const std::size_t first = m_at;
            skipWhile(isWordCharacter);
            return m_source.substr(first, m_at - first);
        };
        const std::string_view word = nextWord();
        if (isActive())
            m_lastCut = {static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(m_at)};
        if (word == "ifdef" || word == "ifndef") {
            const std::string_view name = nextWord();
            m_conditions.push_back((m_given.contains(name) || m_own.contains(name)) == (word == "ifdef"));
            m_failing += m_conditions.back() ? 0 : 1;
        } else if ((word == "else" || word == "endif") && m_conditions.empty()) {
            addError(start, "there is no #ifdef before this #" + std::string(word));
        } else if (word == "else") {
            m_conditions.back() = !m_conditions.back();
            m_failing += m_conditions.back() ? -1 : 1;
        } else if (word == "endif") {
            m_failing -= m_conditions.back() ? 0 : 1;
            m_conditions.pop_back();
            nextWord(); // Its name may be repeated here.
        } else if (isActive()) {
            if (word == "define")
                m_own.emplace(nextWord());
            else if (word != "include")
                addError(start, "the preprocessor has no " + inQuotes('#' + std::string(word)));
            m_at = std::min(m_source.find('\n', m_at), m_source.size());
        }
    }

    void punctuation()
    {
        const std::size_t start = m_at;
        const char character = peek();
        const auto isOneOf = [character](std::string_view characters) {
            return std::ranges::find(characters, character) != characters.end();
        };
        // Pasted text has no-break spaces, of normal and of zero width.
        for (const std::string_view blank : {"\u00A0", "\uFEFF"}) {
            if (character == blank[0] && m_source.substr(m_at).starts_with(blank)) {
                m_at += blank.size();
                return;
            }
        }
        ++m_at;
        if (isOneOf("(){}[];,.:~>?"))
            return add(Token::Punctuation, start);
        if (!isOneOf("+-*/%&|^<=!")) {
            skipWhile(isUtf8Continuation);
            if (isActive())
                addError(start, inQuotes(m_source.substr(start, m_at - start)) +
                                    " cannot stand outside a string or a comment");
            return;
        }
        const bool isDoubled = peek() == character && isOneOf("+-&|<");
        m_at += isDoubled ? 1 : 0;
        m_at += peek() == '=' && (!isDoubled || character == '<') ? 1 : 0;
        add(Token::Punctuation, start);
    }

    Script& m_script;
    std::string_view m_source;
    const Defines& m_given;
    Defines m_own;
    std::size_t m_at = 0;
    bool m_startsLine = true;
    SourceRange m_lastCut;
    std::vector<bool> m_conditions; ///< Whether each open #ifdef holds. The game lets the last ones stay open.
    int m_failing = 0;              ///< How many of them do not hold.
    std::vector<Token> m_tokens;
};

} // namespace

std::vector<Token> tokenise(Script& script, const Defines& defines)
{
    script.lineStarts = {0};
    for (std::size_t end = 0; (end = script.source.find('\n', end)) != std::string::npos;)
        script.lineStarts.push_back(static_cast<std::uint32_t>(++end));
    return Lexer(script, defines).run();
}

std::string Expression::stringValue() const
{
    constexpr std::string_view escapes = "ntr";
    constexpr std::string_view meanings = "\n\t\r";
    std::string value;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const bool isEscape = text[i] == '\\' && i + 1 < text.size();
        const std::size_t known = isEscape ? escapes.find(text[++i]) : std::string_view::npos;
        value += known == std::string_view::npos ? text[i] : meanings[known];
    }
    return value;
}

LineAndColumn Script::locate(std::uint32_t byte) const
{
    const auto after = std::ranges::upper_bound(lineStarts, byte);
    if (after == lineStarts.begin())
        return {1, 1};
    const auto characters = std::ranges::count_if(textOf({after[-1], byte}), std::not_fn(isUtf8Continuation));
    return {static_cast<int>(after - lineStarts.begin()), static_cast<int>(characters) + 1};
}

std::string_view Script::line(int number) const
{
    if (number < 1 || number > std::ssize(lineStarts))
        return {};
    const std::string_view rest = std::string_view(source).substr(lineStarts[number - 1]);
    return rest.substr(0, rest.find('\n'));
}

} // namespace walkerscope::enforce
