#pragma once

#include "protocol/codec/log/LogRecord.h"
#include "recordings/format/ByteIo.h"
#include "recordings/import/LineReader.h"
#include "recordings/import/Spill.h"

namespace walkerscope::logs {

/// What the first pass has parsed of one log, so that the second need not parse it again. It has no copy of the lines.
/// A line that it lacks is simply parsed again.
class ParsedLines {
public:
    explicit ParsedLines(Spill& spill) : m_spill(spill) {}

    /// Keeps the record as the parser has returned it, unless it is faulty or redacted. Call this in the lines' order.
    void add(const Line& line, const LogRecord& record);
    /// Call this between the last add() and the first take().
    void finishAdding();
    /// Returns the line's record, or null if it was not kept. Call this for each line in order, with the parser of the
    /// first pass. Throws Error.
    RecordPtr take(const Line& line, RecordParser& parser);

private:
    /// The last record's numbers, since only their differences are stored.
    struct Numbers {
        std::int64_t line = 0;
        std::int64_t time = 0;
        std::int64_t sequence = 0;
        std::int64_t clock = 0;
    };

    void spillBlock();
    /// Reads the number of the next line that was kept.
    void advance();

    Spill& m_spill;
    std::vector<Spill::Block> m_blocks;
    bool m_isFull = false;
    Bytes m_block;          ///< The block that is being written or read.
    std::size_t m_used = 0; ///< The bytes of it that have been written or read.
    std::size_t m_nextBlock = 0;

    Numbers m_last;
};

} // namespace walkerscope::logs
