#include "protocol/model/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace walkerscope {
namespace {

constexpr char32_t replacementCharacter = 0xFFFD;

void appendUtf8(std::string& out, char32_t code)
{
    const int following = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    constexpr unsigned leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    out += static_cast<char>(leads[following] | code >> (6 * following));
    for (int i = following - 1; i >= 0; --i)
        out += static_cast<char>(0x80 | (code >> (6 * i) & 0x3F));
}

bool isSurrogate(char32_t code)
{
    return code >= 0xD800 && code <= 0xDFFF;
}

/// Length of the character that starts `text`, or 0 if it is malformed.
std::size_t characterLength(std::string_view text)
{
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80)
        return 1;
    const std::size_t length = lead >= 0xF8 ? 0 : lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : lead >= 0xC0 ? 2 : 0;
    if (length == 0 || length > text.size())
        return 0;
    char32_t code = lead & (0x7FU >> length);
    for (std::size_t i = 1; i < length; ++i) {
        if ((text[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3F);
    }
    constexpr char32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    return code >= smallest[length] && code <= 0x10FFFF && !isSurrogate(code) ? length : 0;
}

std::string fromUtf16(std::string_view bytes, bool bigEndian)
{
    const auto unitAt = [&](std::size_t i) -> char32_t {
        const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(bytes[at]); };
        return bigEndian ? byte(i) << 8 | byte(i + 1) : byte(i + 1) << 8 | byte(i);
    };
    std::string out;
    for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
        char32_t code = unitAt(i);
        if ((code & 0xFC00) == 0xD800 && i + 3 < bytes.size() && (unitAt(i + 2) & 0xFC00) == 0xDC00) {
            i += 2;
            code = 0x10000 + ((code & 0x3FF) << 10) + (unitAt(i) & 0x3FF);
        }
        appendUtf8(out, isSurrogate(code) ? replacementCharacter : code);
    }
    return out;
}

std::size_t editDistance(std::string_view a, std::string_view b)
{
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

} // namespace

std::string_view trimmed(std::string_view text)
{
    constexpr std::string_view blanks = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator)
{
    std::vector<std::string_view> parts;
    for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos; text.remove_prefix(end + 1))
        parts.push_back(text.substr(0, end));
    parts.push_back(text);
    return parts;
}

bool isPlain(char letter)
{
    return letter == '-' || (letter >= '0' && letter <= '9') || (letter >= 'a' && letter <= 'z') ||
           (letter >= 'A' && letter <= 'Z');
}

std::string asciiLower(std::string_view text)
{
    std::string lower(text);
    for (char& letter : lower)
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    return lower;
}

std::string inQuotes(std::string_view text)
{
    constexpr std::size_t longest = 200;
    std::string out = "\"";
    for (const char letter : validUtf8(text.substr(0, longest))) {
        if (static_cast<unsigned char>(letter) < 0x20)
            out += fmt::format("\\x{:02x}", static_cast<int>(letter));
        else
            out += letter;
    }
    return out + (text.size() > longest ? "...\"" : "\"");
}

std::string validUtf8(std::string_view text)
{
    if (std::ranges::all_of(text, [](char letter) { return (letter & 0x80) == 0; }))
        return std::string(text);
    std::string out;
    while (!text.empty()) {
        const std::size_t length = characterLength(text);
        if (length == 0)
            appendUtf8(out, replacementCharacter);
        out += text.substr(0, length);
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return out;
}

std::string decodeTextFile(std::string_view bytes)
{
    std::string text;
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
        text = fromUtf16(bytes.substr(2), bytes[0] == '\xFE');
    else
        text = bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0);

    std::string out;
    out.reserve(text.size());
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] != '\r')
            out += text[i];
        else if (i + 1 == text.size() || text[i + 1] != '\n')
            out += '\n';
    }
    return out;
}

std::string unknownName(std::string_view what, std::string_view name, const std::vector<std::string>& valid)
{
    if (valid.empty())
        return fmt::format("unknown {} {}; there are none", what, inQuotes(name));
    const std::string typed = asciiLower(name.substr(0, 100));
    // A name that only lacks its start or its end is nearer than one with other letters.
    const auto distance = [&](const std::string& candidate) {
        const std::string lower = asciiLower(candidate);
        const std::size_t edits = editDistance(typed, lower);
        return typed.size() > 2 && (lower.starts_with(typed) || lower.ends_with(typed)) ? edits : edits * 4;
    };
    return fmt::format("unknown {} {}; did you mean {}?", what, inQuotes(name),
                       inQuotes(*std::ranges::min_element(valid, {}, distance)));
}

} // namespace walkerscope
