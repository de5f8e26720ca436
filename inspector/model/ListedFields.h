#pragma once

#include "protocol/model/Field.h"
#include "protocol/model/LogKeys.h"

namespace walkerscope::ui {

/// Whether a field is listed for the user. Event counts and a log's bookkeeping fields are not.
inline bool isListed(const FieldInfo& field)
{
    return field.type != FieldType::EventCount && !logKeys::isBookkeeping(field.name);
}

} // namespace walkerscope::ui
