#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace walkerscope::logs {

/// Removes personal data from log lines. Each address and identity gets its own number, as in "[address-2]", so that
/// players can be told apart but the original cannot be recovered from the placeholder.
class Redactor {
public:
    using Numbering = std::function<std::size_t(const std::string& kind, const std::string& secret)>;

    /// If `ask` is set, it supplies the placeholder numbers.
    explicit Redactor(Numbering ask = {}) : m_ask(std::move(ask)) {}

    /// Replaces IP and e-mail addresses, UUIDs, Steam and BattlEye ids, and the user's name in a home folder.
    /// `key` is the name under which the text was logged, if any.
    std::string redact(std::string_view text, std::string_view key = {});
    /// A fast pre-check. Returns false for most values, which then need no redaction.
    static bool mayHoldSecret(std::string_view text);
    /// Redacts an engine line: does what redact() does, and also hides player names where the engine prints them.
    std::string redactEngineLine(std::string_view text);

    /// Remembers the players that the line names, so that a bundle can hide them wherever else they appear.
    void learnPlayerNames(std::string_view line);
    /// Adds the player names that another redactor has learned.
    void learnPlayerNames(const Redactor& other);
    /// Returns the playerNameHash() of each learned name, in the order learned.
    const std::vector<std::string>& playerHashes() const { return m_playerHashes; }

    /// Returns a secret's placeholder number. Each kind is numbered from 1, in order of first appearance.
    std::size_t numberOf(const std::string& kind, const std::string& secret);
    bool knows(const std::string& kind, const std::string& secret) const;

private:
    std::string placeholder(const std::string& kind, std::string_view secret);
    void hideUsers(std::string& text);

    void addPlayerHash(const std::string& hash);

    Numbering m_ask;
    std::vector<std::string> m_playerHashes;
    std::set<std::string> m_knownPlayers;
    std::map<std::string, std::map<std::string, std::size_t>> m_numbers; ///< By kind, then by secret.
};

} // namespace walkerscope::logs
