#include "protocol/base/Text.h"

#include "protocol/base/Utf8.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <kj/encoding.h>

#include <algorithm>
#include <numeric>

namespace walkerscope {
namespace {

/// Replaces malformed UTF-8. KJ handles everything except lone surrogates, which are also invalid in UTF-8.
std::string toUtf8(kj::ArrayPtr<const char> text)
{
    auto codes = kj::encodeUtf32(text);
    std::replace_if(
        codes.begin(), codes.end(), [](char32_t code) { return code >= 0xD800 && code <= 0xDFFF; }, U'\uFFFD');
    const auto valid = kj::decodeUtf32(codes);
    return {valid.begin(), valid.size()};
}

} // namespace

std::string_view trimmed(std::string_view text)
{
    const auto isBlank = [](char character) {
        return character == ' ' || character == '\t' || character == '\r' || character == '\n';
    };
    while (!text.empty() && isBlank(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && isBlank(text.back()))
        text.remove_suffix(1);
    return text;
}

std::vector<std::string_view> split(std::string_view text, char separator)
{
    std::vector<std::string_view> parts;
    for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos; text.remove_prefix(end + 1))
        parts.push_back(text.substr(0, end));
    parts.push_back(text);
    return parts;
}

bool isPlain(char character)
{
    return character == '-' || (character >= '0' && character <= '9') || (character >= 'a' && character <= 'z') ||
           (character >= 'A' && character <= 'Z');
}

std::string asciiLower(std::string_view text)
{
    std::string lower(text);
    for (char& character : lower)
        character = character >= 'A' && character <= 'Z' ? static_cast<char>(character - 'A' + 'a') : character;
    return lower;
}

std::string inQuotes(std::string_view text)
{
    constexpr std::size_t longest = 200;
    std::string out = "\"";
    for (const char character : validUtf8(text.substr(0, longest))) {
        if (static_cast<unsigned char>(character) < 0x20)
            out += fmt::format("\\x{:02x}", static_cast<int>(character));
        else
            out += character;
    }
    return out + (text.size() > longest ? "...\"" : "\"");
}

std::string validUtf8(std::string_view text)
{
    // Without an early exit, the compiler can vectorise this ASCII test.
    if ((std::reduce(text.begin(), text.end(), char{}, std::bit_or<char>()) & 0x80) == 0)
        return std::string(text);
    return toUtf8({text.data(), text.size()});
}

std::string shortened(std::string_view text, std::size_t maxBytes)
{
    if (text.size() <= maxBytes)
        return validUtf8(text);
    while (maxBytes > 0 && isUtf8Continuation(text[maxBytes]))
        --maxBytes;
    return validUtf8(text.substr(0, maxBytes)) + "…";
}

std::string withVisibleControls(std::string_view text)
{
    const std::string valid = validUtf8(text);
    std::string shown;
    shown.reserve(valid.size());
    for (std::size_t i = 0; i < valid.size(); ++i) {
        const auto byte = static_cast<unsigned char>(valid[i]);
        const auto next = static_cast<unsigned char>(valid[i + 1]);
        // In JSON, control characters below 0x20 are already escaped. The others need an escape that is valid JSON.
        if (byte == 0x7F) {
            shown += "\\u007f";
        } else if (byte == 0xC2 && next < 0xA0) {
            shown += fmt::format("\\u{:04x}", next);
            ++i;
        } else if (byte < 0x20 && byte != '\n' && byte != '\t' && (byte != '\r' || next != '\n')) {
            shown += fmt::format("\\x{:02x}", byte);
        } else {
            shown += valid[i];
        }
    }
    return shown;
}

std::string shellWord(std::string_view word)
{
#ifdef _WIN32
    constexpr std::string_view safe = "_./=:+\\";
    constexpr char quote = '"';
    constexpr std::string_view escapedQuote = "\"\"";
#else
    constexpr std::string_view safe = "_./=:+";
    constexpr char quote = '\'';
    constexpr std::string_view escapedQuote = "'\\''";
#endif
    if (!word.empty() &&
        std::ranges::all_of(word, [&](char at) { return isPlain(at) || safe.find(at) != std::string_view::npos; }))
        return std::string(word);
    return fmt::format("{0}{1}{0}", quote, fmt::join(split(word, quote), escapedQuote));
}

std::string withLineFeeds(std::string text)
{
    std::size_t length = std::min(text.find('\r'), text.size());
    for (std::size_t i = length; i < text.size(); ++i) {
        if (text[i] != '\r')
            text[length++] = text[i];
        else if (text[i + 1] != '\n')
            text[length++] = '\n';
    }
    text.resize(length);
    return text;
}

std::size_t editDistance(std::string_view a, std::string_view b)
{
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char character : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t replaced = diagonal + (character == b[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

std::string unknownName(std::string_view what, std::string_view name, const std::vector<std::string>& valid)
{
    if (valid.empty())
        return fmt::format("unknown {} {}; there are none", what, inQuotes(name));
    const std::string typed = asciiLower(name.substr(0, 100));
    // A name that is only missing its start or end counts as closer than one with different characters.
    const auto distance = [&](const std::string& candidate) {
        const std::string lower = asciiLower(candidate);
        const std::size_t edits = editDistance(typed, lower);
        return typed.size() > 2 && (lower.starts_with(typed) || lower.ends_with(typed)) ? edits : edits * 4;
    };
    return fmt::format("unknown {} {}; did you mean {}?", what, inQuotes(name),
                       inQuotes(*std::ranges::min_element(valid, {}, distance)));
}

} // namespace walkerscope
