#pragma once

#include "inspector/model/Session.h"

namespace walkerscope::ui {

/// One row of a game's own card, for one entity.
struct CardRow {
    enum Look { Gauge, Lamp, Strip, Bits, Number, Text, Vector };

    FieldDeclaration declared; ///< With no more than the name, where the game has not declared the field.
    Look look = Text;
    /// Null where the recording does not have it. For a vector, its first part.
    const FieldInfo* field = nullptr;
    EntityId subject = noEntity; ///< The entity, or noEntity for a value of the machine itself.

    std::string expression{}; ///< In place of a field.
    std::string mistake{};    ///< Why it is neither.

    /// With its unit, or by its name.
    QString textOf(const Value& value) const;
};

std::vector<CardRow> rowsOf(const Session& session, const CardDeclaration& card, EntityId entity);

} // namespace walkerscope::ui
