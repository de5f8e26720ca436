#include "inspector/analysis/ExpectationCheck.h"

#include "protocol/Text.h"

namespace walkerscope::analysis {

bool ExpectationCheck::parse()
{
    const FieldTable& table = recording().fields();
    if (!m_condition && std::exchange(m_fieldCount, table.size()) != table.size()) {
        try {
            m_condition = parseCondition(m_expectation.condition, table);
            m_aboutWalkers = m_condition->isAboutWalkers();
        } catch (const ConditionError& error) {
            m_mistake = error.what();
        }
    }
    return m_condition.has_value();
}

void ExpectationCheck::inspect(const Sheet& sheet, RowMask rows)
{
    if (sheet.walker() == noWalker)
        m_own.emplace(sheet.sharedChunk(), sheet.machine(), noWalker);
    rows &= sheet.chunk().rowsIn(m_expectation.ticks);
    const auto picks = [](const std::string& wanted, const std::string& name) {
        return wanted.empty() || wanted == name;
    };
    if (rows == 0 || !parse() || m_aboutWalkers != (sheet.walker() != noWalker) ||
        !picks(m_expectation.machine, evidence().machineName(sheet.machine())) ||
        (m_aboutWalkers && !picks(m_expectation.walker, recording().walkerName(sheet.walker()))))
        return;

    const Truth truth = m_condition->evaluate(sheet, *m_own);
    if (!m_judged && ((truth.holds | truth.fails) & rows) != 0)
        m_judged = {sheet.machine(), sheet.walker()};
    m_held = m_held || (truth.holds & rows) != 0;
    if (m_expectation.mode == Expectation::Mode::Eventually)
        return;
    const bool always = m_expectation.mode == Expectation::Mode::Always;
    for (const auto& [tick, row] : m_episodes.follow(sheet, rows, always ? Truth{truth.fails, truth.holds} : truth)) {
        Finding& finding = report(
            sheet.machine(), sheet.walker(), tick, "{0} should {1} hold, but {2} {3}on {machine}: {4}.",
            inQuotes(m_expectation.condition), always ? "always" : "never", always ? "fails" : "holds",
            m_aboutWalkers ? "for " + recording().walkerName(sheet.walker()) + ' ' : "", valuesIn(sheet, *m_own, row));
        for (const FieldInfo& field : m_condition->fields())
            finding.fields.push_back(field.name);
    }
}

std::string ExpectationCheck::valuesIn(const Sheet& sheet, const Sheet& own, int row) const
{
    std::vector<std::string> parts;
    for (const FieldInfo& field : m_condition->fields()) {
        const auto value = (field.scope == FieldScope::Machine ? own : sheet)[field.id].value(row, field);
        parts.push_back(fmt::format("{} is {}", field.name, value ? figure(*value) : "unknown"));
    }
    return fmt::to_string(fmt::join(parts, ", "));
}

bool ExpectationCheck::sawAllItsTicks() const
{
    const TickRange wanted = m_expectation.ticks;
    const TickRange recorded = recording().ticks();
    const bool cutAtStart = evidence().isClip() && wanted.first < recorded.first;
    const bool cutAtEnd = wanted.last > recorded.last && evidence().endsEarly();
    return !cutAtStart && !cutAtEnd &&
           std::ranges::none_of(recording().gaps(), [&](TickRange gap) { return gap.overlaps(wanted); });
}

void ExpectationCheck::conclude()
{
    if (m_expectation.mode != Expectation::Mode::Eventually || m_held || !m_judged || !sawAllItsTicks())
        return;
    const TickRange ticks = m_expectation.ticks.intersected(recording().ticks());
    const int rate = header().tickRate;
    Finding& finding =
        report(m_judged->first, m_judged->second, ticks.last, "{0} never held{1}{2}, from {3} to {4}.",
               inQuotes(m_expectation.condition), m_expectation.walker.empty() ? "" : " for " + m_expectation.walker,
               m_expectation.machine.empty() ? "" : " on " + m_expectation.machine, formatTime(ticks.first, rate, 2),
               formatTime(ticks.last, rate, 2));
    for (const FieldInfo& field : m_condition->fields())
        finding.fields.push_back(field.name);
}

std::vector<std::string> ExpectationCheck::missing() const
{
    if (m_judged) {
        const bool open = m_expectation.mode == Expectation::Mode::Eventually && !m_held && !sawAllItsTicks();
        return open ? std::vector<std::string>{"some of its ticks"} : std::vector<std::string>{};
    }
    if (!m_expectation.machine.empty() && !recording().findMachine(m_expectation.machine))
        return {"machine " + m_expectation.machine};
    if (!m_expectation.walker.empty() && !recording().findWalker(m_expectation.walker))
        return {"walker " + m_expectation.walker};
    if (!m_condition)
        return {m_mistake.empty() ? "frames in its ticks" : m_mistake};
    std::vector<std::string> names;
    for (const FieldInfo& field : m_condition->fields())
        names.push_back(field.name);
    return names;
}

} // namespace walkerscope::analysis
