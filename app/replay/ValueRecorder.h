#pragma once

#include "app/replay/Pack.h"
#include "app/reports/ReportContent.h"

namespace walkerscope::replay {

/// Records the page's table of values at each step of a replay.
class ValueRecorder {
public:
    ValueRecorder(const Recording& clip, const ReportContent& content, Pack& pack);

    void record(std::size_t step, Tick tick);
    /// Adds the tracks to the pack, and returns the player's description of them.
    Json finish();

private:
    Pack& m_pack;
    ValueTable m_table;
    Track m_cells{2}; ///< A text and a mark for each row and machine.
    Track m_rows{1};  ///< Whether the machines differ.
};

} // namespace walkerscope::replay
