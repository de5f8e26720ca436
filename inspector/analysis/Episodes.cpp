#include "inspector/analysis/Episodes.h"

namespace walkerscope::analysis {

std::vector<Episodes::Onset> Episodes::follow(const Sheet& sheet, RowMask rows, Truth truth, std::uint64_t topic)
{
    const std::tuple key{sheet.machine(), sheet.walker(), topic};
    const auto open = m_runs.find(key);
    // A row that cannot be judged right after a cut may hide a beginning too.
    const bool cutMatters = (rows & sheet.present() & ~truth.fails) != 0;
    if (open == m_runs.end() && (truth.holds & rows) == 0 &&
        !(cutMatters && m_evidence.followsCut(sheet, std::countr_zero(rows))))
        return {};

    std::vector<Onset> onsets;
    std::optional<Run> run = open == m_runs.end() ? std::nullopt : std::optional(open->second);
    // A game that logs now and then holds its values between its frames, but not every such sample is an episode.
    const Tick longSample = m_evidence.ticksOf(0.25);
    for (const int row : Rows(rows)) {
        const Tick tick = sheet.tick(row);
        const bool present = hasRow(sheet.present(), row);
        if (m_evidence.followsCut(sheet, row))
            run = Run{tick, tick, true};
        else if (run && (!present || run->lastSeen != m_evidence.tickBefore(sheet, row)))
            run.reset();

        const bool holds = hasRow(truth.holds, row);
        if (holds && !run)
            run = Run{tick};
        if (!run)
            continue;
        const bool ends = !present || hasRow(truth.fails, row);
        const bool longEnough =
            holds ? m_least == Least::OneTick || tick > run->since : ends && tick - run->since > longSample;
        if (longEnough && !std::exchange(run->settled, true))
            onsets.push_back({run->since, row});
        run->lastSeen = tick;
        if (ends)
            run.reset();
    }
    if (run)
        m_runs[key] = *run;
    else
        m_runs.erase(key);
    return onsets;
}

} // namespace walkerscope::analysis
