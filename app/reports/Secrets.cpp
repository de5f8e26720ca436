#include "app/reports/Secrets.h"

#include "protocol/base/Text.h"
#include "protocol/codec/log/PlayerNames.h"

#include <QRegularExpression>
#include <fmt/format.h>

namespace walkerscope {
namespace {

/// Matches the end of a key that holds a credential. It does not match a game's `tokens`.
const QString credentialKey =
    R"((?:pass(?:word|wd|phrase)\w*|pwd|secret|token|(?:api|access|private|secret|auth|license)[_-]?key|)"
    R"(authorization|credentials?|cookie|session[_-]?id|signature|webhook))";

/// Matches credentials. In each alternative, the one capture group is the secret. A placeholder, which begins with a
/// bracket, is left alone.
const QRegularExpression& credentialPattern()
{
    static const QRegularExpression pattern(
        "(?|" +
            QStringList{
                R"(\b(?:bearer|basic) +(?!\[)([\w.~+/=-]{6,}))",
                credentialKey +
                    R"re(\\?["']? *[:=] *(?:(?:bearer|basic|token) +)?+(?|\\?"(?!\[\w+-\d)([^"]*[^"\\])|'(?!\[\w+-\d)([^']+)|(?!\[\w+-\d|\\?["'])([^\s,;&"']+)))re",
                R"((?:^|\s)--?\w*)" + credentialKey + R"( +(?![-\[])(\S+))",
                R"(\b(?:password|passphrase|token|api[ _-]?key) +(?:is +|to +)?(?!\[)((?=\S*\d)\S{4,}))",
                R"(\b(?-i)(eyJ[\w-]{8,}\.[\w.-]{8,}|(?:gh[pousr]_|github_pat_|glpat-|xox[abprs]-|sk[-_]|AIza)[\w-]{16,}|AKIA[0-9A-Z]{16}))"}
                .join('|') +
            ')',
        QRegularExpression::CaseInsensitiveOption);
    return pattern;
}

/// Matches a URL's user and password before the host, and then all that follows the host. Slashes may be escaped, as in
/// JSON.
const QRegularExpression& urlPattern()
{
    static const QRegularExpression pattern(
        R"re((?|:\\?/\\?/(?!\[secret-)([^\s/@"']+)@|(?::\\?/\\?/[^\s/?#"'<>]+?|\b[a-z0-9-]+\.(?:com|net|org|io|gg|dev))\\?[/?#](?!\[path-)([^\s"'<>]+)))re",
        QRegularExpression::CaseInsensitiveOption);
    return pattern;
}

bool isWordCharacter(char byte)
{
    return isPlain(byte) && byte != '-';
}

} // namespace

void Secrets::addPlayer(std::string_view hash)
{
    const auto length = parseNumber<std::size_t>(hash.substr(0, hash.find(':')));
    if (length > 0 && length <= logs::longestPlayerName) {
        m_playerLengths.insert(*length);
        m_playerHashes.emplace(hash);
    }
}

bool Secrets::isPasswordKey(std::string_view key)
{
    const std::string lower = asciiLower(key);
    return lower.ends_with("password") || lower.ends_with("passwd") || lower.ends_with("pwd");
}

std::string Secrets::placeholder(const char* kind, std::string_view secret)
{
    return fmt::format("[{}-{}]", kind, m_redactor.numberOf(kind, std::string(secret)));
}

std::string Secrets::hidePlayers(std::string_view text)
{
    if (m_playerLengths.empty())
        return std::string(text);
    const auto isBoundary = [text](std::size_t at) {
        return at == 0 || at == text.size() || !isWordCharacter(text[at - 1]) || !isWordCharacter(text[at]);
    };
    std::string hidden;
    for (std::size_t at = 0; at < text.size();) {
        const auto isName = [&](std::size_t length) {
            return at + length <= text.size() && isBoundary(at + length) &&
                   m_playerHashes.contains(logs::playerNameHash(text.substr(at, length)));
        };
        const auto length = isBoundary(at) ? std::ranges::find_if(m_playerLengths, isName) : m_playerLengths.end();
        if (length == m_playerLengths.end()) {
            hidden += text[at++];
        } else {
            hidden += placeholder("player", asciiLower(text.substr(at, *length)));
            at += *length;
        }
    }
    return hidden;
}

std::string Secrets::hideCredentials(const std::string& text)
{
    QString rest = QString::fromStdString(text);
    // A URL may have both a password and a path, so it is searched twice.
    for (const QRegularExpression* pattern : {&urlPattern(), &urlPattern(), &credentialPattern()}) {
        QString hidden;
        qsizetype done = 0;
        for (const QRegularExpressionMatch& match : pattern->globalMatch(rest)) {
            const bool isPath = pattern == &urlPattern() && match.capturedEnd(1) == match.capturedEnd();
            hidden += rest.mid(done, match.capturedStart(1) - done) +
                      QString::fromStdString(placeholder(isPath ? "path" : "secret", match.captured(1).toStdString()));
            done = match.capturedEnd(1);
        }
        rest = hidden + rest.mid(done);
    }
    return rest.toStdString();
}

std::string Secrets::hide(const std::string& text, std::string_view key)
{
    constexpr std::size_t mostRecent = 20'000;
    if (m_recent.size() > mostRecent)
        m_recent.clear();
    const auto [known, isNew] = m_recent.try_emplace(fmt::format("{}\n{}", key, text));
    if (!isNew || text.empty())
        return known->second;

    static const QRegularExpression secretKey(credentialKey + '$', QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression playerKey("(?:player[._]?name|nick|nickname|username)$",
                                              QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression placeholderPattern(R"(^\[\w+-\d+\]$)");
    const QString name = QString::fromUtf8(QByteArrayView(key));
    if (placeholderPattern.match(QString::fromStdString(text)).hasMatch())
        return known->second = text;
    if (secretKey.match(name).hasMatch())
        return known->second = placeholder("secret", text);
    if (playerKey.match(name).hasMatch())
        return known->second = placeholder("player", asciiLower(text));
    return known->second = hidePlayers(m_redactor.redact(hideCredentials(text), key));
}

} // namespace walkerscope
