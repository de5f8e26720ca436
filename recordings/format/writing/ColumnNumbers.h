#pragma once

#include "protocol/model/FieldTable.h"
#include "protocol/model/Frame.h"

#include <span>
#include <vector>

namespace walkerscope {

/// The column numbers of a frame's watches and kinds of event, in the order of the frame: the machine's watches, each
/// entity's, and then the events.
using FrameColumns = std::span<const FieldId>;

/// A writer's table of fields, whose ids are the numbers of their columns.
class ColumnNumbers {
public:
    const FieldTable& fields() const { return m_fields; }

    /// Adds the frame's watches and kinds of event to the table. The result is valid until the next call. Throws
    /// BadFrame, and then adds none.
    FrameColumns of(const Frame& frame);

private:
    /// Fills m_numbers. Returns false if a field is not in the table.
    bool findAll(const Frame& frame);
    void addMissing(const Frame& frame);

    FieldTable m_fields;
    std::vector<FieldId> m_numbers;
    /// The fields that last followed each field. Names come in the same few orders again and again, and comparing one
    /// is much quicker than looking it up.
    std::vector<std::array<const FieldInfo*, 2>> m_followers{builtinFieldCount};
};

} // namespace walkerscope
