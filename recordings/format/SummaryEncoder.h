#pragma once

#include "recordings/format/EncodedNode.h"

namespace walkerscope {

/// A written node that waits for its parent. Its summaries are kept packed, as many may wait.
struct WaitingNode {
    WaitingNode(NodeRef written, const std::vector<SummaryEntry>& summaries);

    NodeRef node;
    Bytes packedSummaries;
};

EncodedNode encodeSummaryNode(const std::string& machine, Role role, std::span<const WaitingNode> children,
                              const FieldTable& fields);

} // namespace walkerscope
