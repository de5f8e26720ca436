#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace walkerscope {

/// Metadata about the scripts of a simulated mod run. `role` is "mod", "stub" or "game".
struct ScriptNotes {
    /// A script that the run loaded.
    struct File {
        std::string role;
        std::string name;   ///< The file name as it appears in events.
        std::string hash;   ///< A hash of the text, to tell whether the file has changed.
        std::string text{}; ///< The source text; for stubs only.

        bool operator==(const File&) const = default;
    };
    /// A folder that scripts were loaded from. A clip has none, because it is meant to be shared.
    struct Folder {
        std::string role;
        std::string path;

        bool operator==(const Folder&) const = default;
    };
    /// Marks the findings with this check, entity and subject as depending on an unverified assumption about the
    /// engine.
    struct Caveat {
        std::string check;
        std::string entity;
        std::string subject;
        std::string assumption;

        bool operator==(const Caveat&) const = default;
    };

    /// A statement of the mod that ran. Its text is stored only as hashes, used to find it again in an edited script.
    struct Statement {
        /// What the statement does.
        enum class Role : std::uint8_t {
            Condition, ///< The head of a branch or loop.
            Local,     ///< It changes only local variables, returns a value or prints.
            Effect,    ///< It calls something, or writes to a member.
        };

        std::string file;
        int line = 0;       ///< Counted from 1.
        std::string method; ///< For example "Shop_Till.AskBuy".
        Role role = Role::Effect;
        bool failed = false; ///< It raised a script error.
        std::uint32_t textHash = 0;
        std::vector<std::uint32_t> nameHashes{}; ///< Hashes of the names that the statement uses.

        bool operator==(const Statement&) const = default;
    };

    std::vector<File> files{}; ///< All of the game's own files share one entry.
    std::vector<Folder> folders{};
    std::vector<Caveat> caveats{};
    std::vector<Statement> statements{}; ///< Empty in the recordings of version 0.2.

    bool operator==(const ScriptNotes&) const = default;
};

} // namespace walkerscope
