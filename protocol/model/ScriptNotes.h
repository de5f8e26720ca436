#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace walkerscope {

/// What a run of a mod's scripts says of them. `role` is "mod", "stub" or "game".
struct ScriptNotes {
    struct File {
        std::string role;
        std::string name; ///< As events give it.
        std::string hash;
        std::string text{}; ///< Of a stub only.

        bool operator==(const File&) const = default;
    };
    /// Where they lay. A clip has none, since it is made to be handed on.
    struct Folder {
        std::string role;
        std::string path;

        bool operator==(const Folder&) const = default;
    };
    /// The findings of that check, entity and subject do not come without something that is not known of the engine.
    struct Caveat {
        std::string check;
        std::string entity;
        std::string subject;
        std::string assumption;

        bool operator==(const Caveat&) const = default;
    };

    /// A statement of the mod that ran. Its text is kept only as hashes, which find it again in a changed script.
    struct Statement {
        enum class Role : std::uint8_t {
            Condition, ///< The head of a branch or loop.
            Local,     ///< It changes only local variables, returns a value or prints.
            Effect,    ///< It calls something, or writes to a member.
        };

        std::string file;
        int line = 0;
        std::string method; ///< Like "Shop_Till.AskBuy".
        Role role = Role::Effect;
        bool failed = false; ///< It raised a script error.
        std::uint32_t textHash = 0;
        std::vector<std::uint32_t> nameHashes{}; ///< Of the names that it uses.

        bool operator==(const Statement&) const = default;
    };

    std::vector<File> files{}; ///< The game's are one entry together.
    std::vector<Folder> folders{};
    std::vector<Caveat> caveats{};
    std::vector<Statement> statements{}; ///< Empty in the recordings of version 0.2.

    bool operator==(const ScriptNotes&) const = default;
};

} // namespace walkerscope
