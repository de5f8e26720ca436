#pragma once

#include "protocol/base/Transform.h"
#include "protocol/model/FieldTable.h"
#include "sim/scripted/scenario/Literal.h"
#include "sim/scripted/world/ShownValue.h"

namespace walkerscope::sim::scripted {

/// A member of one of an entity's classes.
struct MemberName {
    std::size_t item = 0; ///< 0 for the entity's own class; its components follow.
    std::string name;
};

/// Something on which all clients must agree, whenever they joined.
struct AlikeMember {
    MemberName member;  ///< Its name is empty for a call.
    std::string part{}; ///< A member of the objects within it, or "count"; empty for all of it.
    std::string call{}; ///< One of the engine's setters, like "IEntity.SetFlags".
};

/// The template for every copy of an entity. It takes the role of a prefab.
struct EntityTemplate {
    enum Role { Plain, Controller, Character };

    std::string name;
    std::string kind = "entity";
    std::string team{};
    std::vector<std::string> classes{}; ///< Its own class, and then those of its components and user actions.
    std::vector<std::pair<std::size_t, std::size_t>> nesting{}; ///< Pairs of a component and one that it contains.
    bool isClassGiven = false;
    Role role = Plain;
    std::string owner{}; ///< Empty for the server.
    bool isLoadtime = false;
    bool isLocal = false;      ///< It has no RplComponent, so only a machine that builds it itself has a copy.
    bool isServerOnly = false; ///< A system that no client has.
    bool isSpawnedLater = false;
    bool hasBody = false;
    bool isImplicit = false;        ///< The game mode that a scenario gets without listing one.
    std::string parent{};           ///< The name of an earlier entity; empty for none.
    Transform placement{};          ///< Relative to its parent.
    std::string unknownPlacement{}; ///< The source of the unknown that it was spawned at; empty for none.
    std::vector<std::pair<MemberName, Literal>> set{};
    std::vector<MemberName> same{};
    std::vector<MemberName> mayDiffer{}; ///< Saved members that are not compared.
    std::vector<AlikeMember> alike{};
    std::vector<ShownField> show{};
    std::vector<ShownCall> events{};
    std::vector<ShownLocal> shownLocals{};
    std::vector<MemberName> shownMembers{}; ///< All that `show` reads.
};

} // namespace walkerscope::sim::scripted
