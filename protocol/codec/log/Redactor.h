#pragma once

#include <map>
#include <string>
#include <string_view>

namespace walkerscope::logs {

/// Takes what could identify a person out of log lines. Each address and identity gets a number of its own, as in
/// "[address-2]", so that two players stay apart and nothing can be worked back from the stand-in.
class Redactor {
public:
    /// Replaces IP and e-mail addresses, UUIDs, Steam and BattlEye ids, and the user's name in a home folder.
    /// `key` is the name under which the text was logged, if any.
    std::string redact(std::string_view text, std::string_view key = {});
    /// False for most values, which then need no redacting.
    static bool mayHoldSecret(std::string_view text);
    /// For the engine's own lines: also the player's name, where the engine is known to print one.
    std::string redactEngineLine(std::string_view text);

private:
    std::string standIn(const std::string& kind, std::string_view secret);
    void hideUsers(std::string& text);

    std::map<std::string, std::map<std::string, std::size_t>> m_numbers; ///< By kind, then by secret.
};

} // namespace walkerscope::logs
