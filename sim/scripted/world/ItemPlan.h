#pragma once

// What replication and the recording need to know of a class. An item is an entity's own object, or a component.

#include "sim/enforce/run/Types.h"
#include "sim/scripted/scenario/ScriptedScenario.h"

namespace walkerscope::sim::scripted {

/// Of an RplProp or an RplRpc.
struct Condition {
    enum Kind { None, OwnerOnly, NoOwner };
    Kind kind = None;
    std::string_view custom{}; ///< The name of a method; empty for none.

    bool admits(bool isOwner) const { return kind == None || isOwner == (kind == OwnerOnly); }
    /// `place` is that of the attribute's condition.
    static Condition of(const enforce::Expression& attribute, std::size_t place);
};

struct Property {
    const enforce::Field* field = nullptr;
    std::string_view callback{};
    Condition condition{};
    int member = -1; ///< Its place among those that are recorded; -1 if it is not.
};

struct RecordedMember {
    const enforce::Field* field = nullptr;
    std::string name; ///< "Class.member"
    bool isCompared = false;
    int property = -1;

    /// Its content can change without a write to the member itself.
    bool isDeep() const { return field->use.type->kind >= enforce::RunType::FixedArray; }
};

struct ItemPlan {
    ItemPlan(enforce::Types& types, const EntitySetup& entity, std::size_t item);

    const enforce::RunType* type;
    std::vector<Property> properties;
    std::vector<RecordedMember> members; ///< The user's, and those of the game's that the scenario names.
    std::vector<int> memberOfField;      ///< -1 for one that is not recorded.
};

} // namespace walkerscope::sim::scripted
