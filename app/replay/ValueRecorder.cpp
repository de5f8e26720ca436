#include "app/replay/ValueRecorder.h"

namespace walkerscope::replay {

ValueRecorder::ValueRecorder(const Recording& clip, const ReportContent& content, Pack& pack)
    : m_pack(pack), m_table(clip, content.entity, content.plots, content.subject())
{
}

void ValueRecorder::record(std::size_t step, Tick tick)
{
    for (const ValueRow& row : m_table.at(tick)) {
        for (std::size_t machine = 0; machine < row.values.size(); ++machine)
            m_cells.add({m_pack.textId(std::string(row.textOf(machine))), row.marks[machine]});
        m_rows.add({row.differs() ? 1 : 0});
    }
    m_cells.commit(step);
    m_rows.commit(step);
}

Json ValueRecorder::finish()
{
    return {{"cells", m_pack.add(m_cells)}, {"rows", m_pack.add(m_rows)}, {"marks", ValueRow::markNames}};
}

} // namespace walkerscope::replay
