#pragma once

#include "inspector/model/Session.h"

namespace walkerscope::ui {

/// One row of a game's own card, for one entity.
struct CardRow {
    enum Look { Gauge, Lamp, Strip, Bits, Number, Text, Vector };

    FieldDeclaration declared; ///< Has only the name if the game has not declared the field.
    Look look = Text;
    /// The field that the row shows; null if it is not in the recording. For a vector, its x component.
    const FieldInfo* field = nullptr;
    EntityId subject = noEntity; ///< The entity, or noEntity for a value of the machine itself.

    std::string expression{}; ///< The expression that the row shows instead of a field.
    std::string mistake{};    ///< The parse error, if the row is neither a field nor a valid expression.

    /// Formats a value with its unit, or as its name if the row has named values.
    QString textOf(const Value& value) const;
};

std::vector<CardRow> rowsOf(const Session& session, const CardDeclaration& card, EntityId entity);

} // namespace walkerscope::ui
