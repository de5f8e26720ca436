#pragma once

#include "inspector/model/Session.h"

namespace walkerscope::ui {

/// A field as the State panel lists it.
struct StateField {
    const FieldInfo* field = nullptr;
    QString group;
    QString nameInGroup;
    QString nameAlone; ///< The name in a list that has no headings.
};

/// Returns, by field id, whether the entity or a machine itself ever has the field.
std::vector<bool> knownFieldsOf(const Recording& recording, EntityId entity);
/// Returns the entity's and the machines' fields, the most informative first and the bookkeeping last.
std::vector<StateField> stateFieldsOf(const Session& session, EntityId entity);

inline EntityId ownerOfField(const FieldInfo& field, EntityId entity)
{
    return field.scope == FieldScope::Machine ? noEntity : entity;
}

} // namespace walkerscope::ui
