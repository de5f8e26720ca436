#pragma once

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

    std::vector<File> files{}; ///< The game's are one entry together.
    std::vector<Folder> folders{};
    std::vector<Caveat> caveats{};

    bool operator==(const ScriptNotes&) const = default;
};

} // namespace walkerscope
