#pragma once

#include "protocol/model/ScriptNotes.h"
#include "sim/enforce/names/Attributes.h"
#include "sim/enforce/names/Type.h"
#include "sim/scenario/Simulations.h"

namespace walkerscope::resources {
class ResourceSet;
}

namespace walkerscope::sim {

/// The scripts of a scenario, parsed. Any number of runs and threads may share them.
class Scripts {
public:
    explicit Scripts(std::vector<enforce::Source> sources);

    const enforce::Program& program() const { return m_program; }
    /// The file's name for events, with as many of its folders as distinguish it from other files. It does not depend
    /// on where the mod lies.
    const std::string& nameOf(const enforce::Script& script) const { return m_names.at(&script); }
    /// Null if there is none.
    const enforce::Script* find(std::string_view name) const;
    /// Formats a position, like "Till.c:52".
    std::string positionOf(enforce::Site site) const
    {
        return nameOf(*site.script) + ':' + std::to_string(site.line());
    }
    bool hasGame() const;

    std::vector<ScriptNotes::Folder> folders;                ///< The folders that the scripts were read from.
    std::vector<std::string> defines;                        ///< The names for which #ifdef has held.
    std::shared_ptr<const resources::ResourceSet> resources; ///< The prefabs and configs there; null if there are none.
    enforce::ServerSystems serverSystems;                    ///< As those configs have them.

private:
    enforce::Program m_program;
    std::unordered_map<const enforce::Script*, std::string> m_names;
    std::unordered_map<std::string_view, const enforce::Script*> m_byName;
};

} // namespace walkerscope::sim
