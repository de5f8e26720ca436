#pragma once

#include "protocol/base/Transform.h"
#include "protocol/model/FieldTable.h"
#include "sim/scripted/scenario/Literal.h"

namespace walkerscope::sim::scripted {

/// A member of one of an entity's classes.
struct MemberName {
    std::size_t item = 0; ///< 0 for the entity's own class; its components follow.
    std::string name;
};

/// A member that feeds a built-in field, from the scenario's `show`.
struct ShownMember {
    std::span<const BuiltinField> fields; ///< One field, or the parts of a vector.
    MemberName member;
};

/// The template for every copy of an entity. It takes the role of a prefab.
struct EntityTemplate {
    enum Role { Plain, Controller, Character };

    std::string name;
    std::string kind = "entity";
    std::string team{};
    std::vector<std::string> classes{}; ///< Its own class, and then those of its components and user actions.
    bool isClassGiven = false;
    Role role = Plain;
    std::string owner{}; ///< Empty for the server.
    bool isLoadtime = false;
    bool isSpawnedLater = false;
    bool hasBody = false;
    Transform placement{};
    std::vector<std::pair<MemberName, Literal>> set{};
    std::vector<MemberName> same{};
    std::vector<ShownMember> show{};
};

} // namespace walkerscope::sim::scripted
