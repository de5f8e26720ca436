#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace walkerscope::logs {

/// Takes what could identify a person out of log lines. Each address and identity gets a number of its own, as in
/// "[address-2]", so that two players stay apart and nothing can be worked back from the stand-in.
class Redactor {
public:
    using Numbering = std::function<std::size_t(const std::string& kind, const std::string& secret)>;

    /// With `ask`, another gives the numbers.
    explicit Redactor(Numbering ask = {}) : m_ask(std::move(ask)) {}

    /// Replaces IP and e-mail addresses, UUIDs, Steam and BattlEye ids, and the user's name in a home folder.
    /// `key` is the name under which the text was logged, if any.
    std::string redact(std::string_view text, std::string_view key = {});
    /// False for most values, which then need no redacting.
    static bool mayHoldSecret(std::string_view text);
    /// For the engine's own lines: also the player's name, where the engine is known to print one.
    std::string redactEngineLine(std::string_view text);

    /// Remembers the players that the line names, so that a bundle can hide them wherever else they appear.
    void learnPlayerNames(std::string_view line);
    /// Takes over those that another has learned.
    void learnPlayerNames(const Redactor& other);
    /// As playerNameHash() gives them, in the order in which they were learned.
    const std::vector<std::string>& playerHashes() const { return m_playerHashes; }

    /// From 1, in the order in which those of its kind were met.
    std::size_t numberOf(const std::string& kind, const std::string& secret);
    bool knows(const std::string& kind, const std::string& secret) const;

private:
    std::string standIn(const std::string& kind, std::string_view secret);
    void hideUsers(std::string& text);

    void addPlayerHash(const std::string& hash);

    Numbering m_ask;
    std::vector<std::string> m_playerHashes;
    std::set<std::string> m_knownPlayers;
    std::map<std::string, std::map<std::string, std::size_t>> m_numbers; ///< By kind, then by secret.
};

} // namespace walkerscope::logs
