#pragma once

#include "protocol/codec/log/Redactor.h"

#include <set>
#include <unordered_map>
#include <unordered_set>

namespace walkerscope {

/// Removes from a text what must not be published: all that an import redacts, credentials, the path and query of URLs,
/// and players' names. Each secret gets a number, so that values which differ still do.
class Secrets {
public:
    /// Adds a player by the hash that playerNameHash() returns. Any other text is ignored.
    void addPlayer(std::string_view hash);

    /// Replaces the secrets in the text. `key` is the name under which the text was recorded, if any.
    std::string hide(const std::string& text, std::string_view key = {});
    /// Replaces only the players' names. Meant for the name of an entity or a machine.
    std::string hidePlayers(std::string_view text);
    /// Returns whether even a number under this name is a secret.
    static bool isPasswordKey(std::string_view key);

private:
    std::string placeholder(const char* kind, std::string_view secret);
    std::string hideCredentials(const std::string& text);

    logs::Redactor m_redactor;
    std::unordered_set<std::string> m_playerHashes;
    std::set<std::size_t, std::greater<>> m_playerLengths;
    std::unordered_map<std::string, std::string> m_recent; ///< A cache, since most texts repeat in every frame.
};

} // namespace walkerscope
