#pragma once

#include "protocol/model/FieldTable.h"
#include "recordings/format/Directory.h"
#include "recordings/format/Summary.h"

#include <set>

namespace walkerscope {

struct SummaryEntry {
    EntityId entity;
    FieldId field;
    Summary summary;
};

/// A chunk or summary node, ready to be written.
struct EncodedNode {
    Directory directory;
    Bytes blocks;
    std::vector<SummaryEntry> summaries; ///< The summaries of the whole node, sorted by entity and then field.

    /// Lists in the directory the extra fields that the summaries use.
    void listExtras(const FieldTable& fields)
    {
        std::set<FieldId> used;
        for (const SummaryEntry& entry : summaries) {
            if (entry.field >= builtinFieldCount)
                used.insert(entry.field);
        }
        for (const FieldId id : used)
            directory.extras.push_back({id, fields[id].type, fields[id].scope, fields[id].name});
    }
};

} // namespace walkerscope
