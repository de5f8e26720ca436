#include "recordings/format/SummaryEncoder.h"

#include "recordings/format/Block.h"

namespace walkerscope {

WaitingNode::WaitingNode(NodeRef written, const std::vector<SummaryEntry>& summaries) : node(std::move(written))
{
    packedSummaries.reserve(summaries.size() * 16);
    for (const auto& [entity, field, summary] : summaries) {
        for (const std::uint64_t number :
             {Bits{entity}, Bits{field}, summary.min, summary.max ^ summary.min, summary.flags})
            putVarint(packedSummaries, number);
    }
    packedSummaries.shrink_to_fit();
}

EncodedNode encodeSummaryNode(const std::string& machine, Role role, std::span<const WaitingNode> children,
                              const FieldTable& fields)
{
    EncodedNode node{{.level = children[0].node.level + 1, .machine = machine, .role = role}};
    const int rows = static_cast<int>(children.size());
    std::vector<ByteReader> readers;
    for (const WaitingNode& child : children) {
        node.directory.children.push_back(child.node);
        readers.emplace_back(child.packedSummaries);
    }
    // Each child's list is in order, so merge them by always taking the lowest (entity, field) at their heads.
    using Key = std::pair<std::uint64_t, std::uint64_t>;
    constexpr Key exhausted{UINT64_MAX, 0};
    const auto takeKey = [&](ByteReader& reader) {
        return reader.atEnd() ? exhausted : Key{reader.varint(), reader.varint()};
    };
    std::vector<Key> heads(rows);
    std::ranges::transform(readers, heads.begin(), takeKey);

    for (Key key = std::ranges::min(heads); key != exhausted;) {
        const auto entity = static_cast<EntityId>(key.first);
        const std::size_t start = node.blocks.size();
        BlockWriter block(node.blocks, rows);
        for (; key.first == entity; key = std::ranges::min(heads)) {
            const auto field = static_cast<FieldId>(key.second);
            const FieldType type = fields[field].type;
            std::array<Column, summaryColumns> columns;
            Summary whole;
            for (int row = 0; row < rows; ++row) {
                Summary part{.flags = Summary::hasUnknown};
                if (heads[row] == key) {
                    part = {readers[row].varint(), readers[row].varint(), readers[row].varint()};
                    part.max ^= part.min;
                    heads[row] = takeKey(readers[row]);
                    columns[0].set(row, part.min);
                    columns[1].set(row, part.max);
                    columns[2].set(row, part.flags);
                }
                whole.merge(part, type);
            }
            for (std::uint32_t i = 0; i < summaryColumns; ++i)
                block.add(field * summaryColumns + i, columns[i], i < 2 ? type : FieldType::Integer);
            node.summaries.push_back({entity, field, whole});
        }
        node.directory.entities.push_back({entity, "", "", firstRows(rows), BlockRef::since(start, node.blocks)});
    }
    node.listExtras(fields);
    return node;
}

} // namespace walkerscope
