#include "inspector/analysis/checks/Waits.h"

namespace walkerscope::analysis {

std::vector<Tick> Waits::follow(const Rule& rule, const Stride& stride, Truth when, Truth then)
{
    std::vector<Tick> overdue;
    Waiting& waiting = m_subjects[stride.subject];
    for (const int row : Rows(stride.rows)) {
        const TickRange span = stride.spanOf(row);
        if (waiting.next != span.first)
            waiting = {};
        waiting.next = span.last + 1;
        if (hasRow(when.holds, row) && (waiting.mayBegin || rule.everyTickCounts) && rule.ticks.contains(span.first)) {
            if (waiting.spareAnswer && span.first - *waiting.spareAnswer <= rule.early)
                ++m_judged;
            else
                waiting.began.push_back(span.first);
            waiting.spareAnswer.reset();
        }
        waiting.mayBegin = hasRow(when.fails, row);
        if (hasRow(then.holds, row)) {
            m_judged += waiting.began.size();
            waiting.spareAnswer = waiting.began.empty() ? std::optional(span.last) : std::nullopt;
        }
        if (!hasRow(then.fails, row))
            waiting.began.clear();
        for (; !waiting.began.empty() && waiting.began.front() + rule.within <= span.last; waiting.began.pop_front()) {
            overdue.push_back(waiting.began.front());
            ++m_judged;
        }
    }
    return overdue;
}

} // namespace walkerscope::analysis
