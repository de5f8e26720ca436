#pragma once

#include "protocol/model/Field.h"
#include "protocol/model/LogKeys.h"

namespace walkerscope::ui {

/// Whether a field is offered to the user. Counts of events and a log's bookkeeping are not.
inline bool isListed(const FieldInfo& field)
{
    return field.type != FieldType::EventCount && !logKeys::isBookkeeping(field.name);
}

} // namespace walkerscope::ui
