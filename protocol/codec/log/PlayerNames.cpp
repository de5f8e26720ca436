#include "protocol/codec/log/PlayerNames.h"

#include "protocol/base/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

namespace walkerscope::logs {
namespace {

using Words = std::initializer_list<std::string_view>;
constexpr std::size_t notFound = std::string_view::npos;

/// A fast pre-check: every log line passes through here, and very few name a player.
bool mayNamePlayer(std::string_view line)
{
    return std::ranges::any_of(
        Words{"layer", "LAYER", "ick", "dentity", "sername", "serName"}, [line](std::string_view part) {
            // The first two characters of these words are common, so search for the third.
            for (std::size_t at = line.find(part[2], 2); at != notFound; at = line.find(part[2], at + 1)) {
                if (line.substr(at - 2).starts_with(part))
                    return true;
            }
            return false;
        });
}

/// A faster check for a record, where only a key with "name" or "nick" in it names a player.
bool mayHaveNameKey(std::string_view line)
{
    // Blocks of a fixed size without branches let the compiler test many positions at once.
    constexpr std::size_t block = 16;
    constexpr std::size_t reach = block + 2;
    if (line.size() < reach)
        return true;
    std::array<std::uint8_t, block> found{};
    for (std::size_t start = 0; start + 2 < line.size(); start += block) {
        const char* text = line.data() + std::min(start, line.size() - reach);
        for (std::size_t at = 0; at < block; ++at) {
            const auto is = [&](std::size_t offset, char lower) -> unsigned {
                return static_cast<char>(text[at + offset] | 0x20) == lower;
            };
            found[at] |= is(0, 'n') & ((is(1, 'a') & is(2, 'm')) | (is(1, 'i') & is(2, 'c')));
        }
    }
    return found != decltype(found)();
}

std::size_t firstOf(std::string_view text, Words words, std::size_t from)
{
    std::size_t first = notFound;
    for (const std::string_view word : words)
        first = std::min(first, text.find(word, from));
    return first;
}

/// Finds player names in a line, by searching a lower-case copy for the words around them.
class NameFinder {
public:
    explicit NameFinder(std::string_view line) : m_line(line), m_lower(asciiLower(line)) {}

    /// Finds names after a key, as in playerName=Ada, or "name": "Ada Lovelace".
    void findAfterKey(std::string_view key)
    {
        for (std::size_t at = m_lower.find(key); at != notFound; at = m_lower.find(key, at + 1)) {
            const std::size_t separator = m_lower.find_first_not_of("\"' ", at + key.size());
            if ((at > 0 && (isPlain(m_lower[at - 1]) || m_lower[at - 1] == '_')) || separator == notFound ||
                (m_lower[separator] != '=' && m_lower[separator] != ':'))
                continue;
            const std::size_t start = std::min(m_lower.find_first_not_of(' ', separator + 1), m_lower.size());
            if (m_lower[start] == '"' || m_lower[start] == '\'')
                add(start + 1, m_lower.find(m_lower[start], start + 1));
            else
                add(start, endOfBareValue(start));
        }
    }

    /// Finds names in sentences, as in "Player Ada joined", and BattlEye's "Player #3 Ada (address) connected".
    void findInSentences()
    {
        constexpr std::string_view player = "player ";
        for (std::size_t at = m_lower.find(player); at != notFound; at = m_lower.find(player, at + 1)) {
            const bool isNumbered = m_lower[at + player.size()] == '#';
            const std::size_t start = isNumbered ? m_lower.find(' ', at + player.size()) : at + player.size();
            const std::size_t end = isNumbered ? firstOf(m_lower, {" (", " - ", " disconnected", " connected"}, start)
                                               : firstOf(m_lower,
                                                         {" joined", " has joined", " left", " has left", " connected",
                                                          " has connected", " disconnected", " has disconnected",
                                                          " was kicked", " was banned", " (playerid", " (id"},
                                                         start);
            if (end != notFound)
                add(start, end);
        }
    }

    bool has(std::string_view word) const { return m_lower.find(word) != notFound; }
    std::vector<std::string_view> take() { return std::move(m_names); }

private:
    /// A value without quotes may have spaces. It ends at punctuation, or before the next key.
    std::size_t endOfBareValue(std::size_t start) const
    {
        const std::size_t end = std::min(
            firstOf(m_lower, {",", "\"", "|", ";", " (", " identity", " ip", " address"}, start), m_lower.size());
        const std::size_t nextKey = m_lower.find('=', start);
        return nextKey < end ? std::max(start, std::min(m_lower.rfind(' ', nextKey), end)) : end;
    }

    void add(std::size_t start, std::size_t end)
    {
        if (end == notFound || end <= start)
            return;
        std::string_view name = trimmed(m_line.substr(start, end - start));
        if (name.size() > 2 && (name.front() == '"' || name.front() == '\'') && name.back() == name.front())
            name = name.substr(1, name.size() - 2);
        // A number is an id, and text in brackets has already been redacted.
        if (name.size() > 1 && name.size() <= longestPlayerName && name.find_first_not_of("0123456789.-") != notFound &&
            !name.starts_with("[player"))
            m_names.push_back(name);
    }

    std::string_view m_line;
    std::string m_lower;
    std::vector<std::string_view> m_names;
};

} // namespace

std::vector<std::string_view> playerNamesIn(std::string_view line)
{
    const std::size_t at = line.find('@');
    const bool isRecord = at != notFound && line.substr(at).starts_with("@WK");
    if ((isRecord && !mayHaveNameKey(line)) || !mayNamePlayer(line))
        return {};
    NameFinder finder(line);
    for (const char* key : {"playername", "player_name", "player.name", "player name", "nick", "nickname", "username"})
        finder.findAfterKey(key);
    // In a record, `name` is a shape's, and `player` is often an entity's.
    if (!finder.has("@wk") && (finder.has("player") || finder.has("identity"))) {
        finder.findAfterKey("name");
        finder.findInSentences();
    }
    return finder.take();
}

std::string playerNameHash(std::string_view name)
{
    // FNV-1a, since recordings store it and std::hash differs between builds.
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const unsigned char byte : asciiLower(name))
        hash = (hash ^ byte) * 0x100000001b3;
    return fmt::format("{}:{:x}", name.size(), hash);
}

} // namespace walkerscope::logs
