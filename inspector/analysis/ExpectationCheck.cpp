#include "inspector/analysis/ExpectationCheck.h"

#include "protocol/model/Text.h"
#include "recordings/store/LogKeys.h"

#include <fmt/ranges.h>

namespace walkerscope::analysis {

bool ExpectationCheck::parse()
{
    const FieldTable& table = recording().fields();
    if (std::exchange(m_fieldCount, table.size()) != table.size()) {
        try {
            m_condition = parseCondition(m_expectation.condition, table);
            if (!m_unseen)
                m_unseen.emplace(*m_condition);
        } catch (const ConditionError& error) {
            m_mistake = error.what();
        }
    }
    return m_condition.has_value();
}

std::optional<Condition> ExpectationCheck::conditionOn(const EntitySlice& slice) const
{
    const auto picks = [](const std::string& wanted, const std::string& name) {
        return wanted.empty() || wanted == name;
    };
    if (!picks(m_expectation.machine, evidence().machineName(slice.machine())))
        return std::nullopt;
    if (slice.entity() != noEntity && !picks(m_expectation.entity(), recording().entityName(slice.entity())))
        return std::nullopt;
    if (!m_expectation.kind.empty() &&
        (slice.entity() == noEntity || m_expectation.kind != kindName(recording().kindOf(slice.entity()))))
        return std::nullopt;
    if (slice.entity() == noEntity && !m_expectation.entity().empty()) {
        const EntityInfo* named = recording().findEntity(m_expectation.entity());
        if (!named || conditionFor(*m_condition, recording(), named->id))
            return std::nullopt;
    }
    return conditionFor(*m_condition, recording(), slice.entity());
}

void ExpectationCheck::inspect(const EntitySlice& slice, RowMask rows)
{
    if (slice.entity() == noEntity)
        m_own.emplace(slice.sharedChunk(), slice.machine(), noEntity);
    if (!parse())
        return;
    m_unseen->lookIn(slice);
    rows &= slice.chunk().rowsIn(m_expectation.ticks);
    const auto condition = rows == 0 ? std::nullopt : conditionOn(slice);
    if (!condition)
        return;

    const Truth lasting = condition->evaluate(slice, *m_own);
    const Truth fleeting = evaluateOverwritten(*condition, recording(), slice, *m_own);
    const Truth truth{(lasting.holds | fleeting.holds) & rows, (lasting.fails | fleeting.fails) & rows};
    countJudged(truth);
    if (!m_firstJudged && (truth.holds | truth.fails) != 0)
        m_firstJudged = {slice.machine(), slice.entity()};
    m_held = m_held || truth.holds != 0;
    if (m_expectation.mode == Expectation::Mode::Eventually)
        return;
    const bool always = m_expectation.mode == Expectation::Mode::Always;
    const RowMask wrong = always ? truth.fails : truth.holds;
    for (const auto& [tick, row] : m_episodes.follow(slice, rows, Truth::of(wrong, truth.holds | truth.fails))) {
        const bool overwritten = !hasRow(always ? lasting.fails : lasting.holds, row);
        Finding& finding =
            report(slice.machine(), slice.entity(), tick, "{0} should {1} hold, but {2} {3}on {machine}: {4}.",
                   inQuotes(m_expectation.condition), always ? "always" : "never", always ? "fails" : "holds",
                   slice.entity() != noEntity ? "for " + recording().entityName(slice.entity()) + ' ' : "",
                   valuesIn(*condition, slice, row, overwritten));
        for (const FieldInfo& field : condition->fields())
            finding.fields.push_back(field.name);
    }
}

std::string ExpectationCheck::valuesIn(const Condition& condition, const EntitySlice& slice, int row,
                                       bool overwritten) const
{
    const auto isWrong = [&](const Event& event) {
        const Truth truth = condition.evaluate(event, *m_own, row);
        return (m_expectation.mode == Expectation::Mode::Always ? truth.fails : truth.holds) != 0;
    };
    const TickRange tick{slice.tick(row), slice.tick(row)};
    const auto event =
        overwritten ? evidence().firstEvent(slice.machine(), slice.entity(), commonEvents.logOverwritten, tick, isWrong)
                    : std::nullopt;
    std::vector<std::string> parts;
    for (const FieldInfo& field : condition.fields()) {
        auto value = (field.scope == FieldScope::Machine ? *m_own : slice)[field.id].value(row, field);
        if (const Value* earlier = event ? event->values.find(field.name) : nullptr)
            value = *earlier;
        parts.push_back(
            fmt::format("{} is {}", field.name, value ? formatNumber(withName(*value, field.enumerants)) : "unknown"));
    }
    return fmt::format("{}{}", fmt::join(parts, ", "), event ? ", until a later record of the same tick" : "");
}

bool ExpectationCheck::sawAllItsTicks() const
{
    const TickRange wanted = m_expectation.ticks;
    const TickRange recorded = recording().ticks();
    const bool cutAtStart = evidence().isClip() && wanted.first < recorded.first;
    const bool cutAtEnd = wanted.last > recorded.last && evidence().endsEarly();
    // A client may leave whenever it likes, unless the expectation is about it.
    const auto machine =
        m_expectation.machine.empty() ? recording().server() : recording().findMachine(m_expectation.machine);
    const auto stopped = [this](const Unknown& stretch) {
        return stretch.reason == Unknown::Reason::Stopped && stretch.ticks.length() > evidence().allowedSkew();
    };
    return !cutAtStart && !cutAtEnd &&
           std::ranges::none_of(recording().gaps(), [&](TickRange gap) { return gap.overlaps(wanted); }) &&
           (!machine || std::ranges::none_of(unknownStretches(recording(), *machine, wanted), stopped));
}

void ExpectationCheck::conclude()
{
    if (m_expectation.mode != Expectation::Mode::Eventually || m_held || !m_firstJudged || !sawAllItsTicks())
        return;
    const TickRange ticks = m_expectation.ticks.intersected(recording().ticks());
    const int rate = header().tickRate;
    Finding& finding = report(m_firstJudged->first, m_firstJudged->second, ticks.last,
                              "{0} never held{1}{2}, from {3} to {4}.", inQuotes(m_expectation.condition),
                              m_expectation.entity().empty() ? "" : " for " + m_expectation.entity(),
                              m_expectation.machine.empty() ? "" : " on " + m_expectation.machine,
                              formatTime(ticks.first, rate, 2), formatTime(ticks.last, rate, 2));
    for (const FieldInfo& field : m_condition->fields())
        finding.fields.push_back(field.name);
}

/// A name that the user gave, and the recording lacks.
std::optional<std::string> ExpectationCheck::mistake() const
{
    const auto namesOf = [](const auto& list) {
        std::vector<std::string> names(list.size());
        std::ranges::transform(list, names.begin(), [](const auto& item) { return item.name; });
        return names;
    };
    if (!m_expectation.machine.empty() && !recording().findMachine(m_expectation.machine))
        return unknownName("machine", m_expectation.machine, namesOf(recording().machines()));
    if (!m_expectation.entity().empty() && !recording().findEntity(m_expectation.entity()))
        return unknownEntity(recording(), m_expectation.entity());
    if (!m_expectation.kind.empty() && !recording().entityTable().kinds().contains(m_expectation.kind))
        return unknownKind(recording(), m_expectation.kind);
    if (!m_condition)
        return m_mistake.empty() ? std::nullopt : std::optional(m_mistake);
    for (const FieldInfo& field : m_condition->fields()) {
        if (!evidence().reportsEverything() && !everKnows(recording(), std::nullopt, field))
            return unknownName("field", field.name, knownNames(recording()));
    }
    return std::nullopt;
}

std::optional<NotRun> ExpectationCheck::whyNotRun() const
{
    if (auto wrongName = mistake())
        return NotRun{m_expectation.name, {std::move(*wrongName)}, true};
    if (m_firstJudged) {
        const bool open = m_expectation.mode == Expectation::Mode::Eventually && !m_held && !sawAllItsTicks();
        return open ? std::optional(NotRun{m_expectation.name, {"some of its ticks"}}) : std::nullopt;
    }
    if (!m_condition || !m_expectation.ticks.overlaps(recording().ticks()))
        return NotRun{m_expectation.name, {"frames in its ticks"}};
    NotRun notRun{m_expectation.name, {}, !evidence().isClip()};
    for (const FieldInfo& field : m_condition->fields())
        notRun.missing.push_back("it never found " + field.name + " where it looks");
    return notRun;
}

std::vector<std::string> ExpectationCheck::warnings() const
{
    std::vector<std::string> lines = m_unseen ? m_unseen->warnings() : std::vector<std::string>();
    for (std::string& line : lines)
        line = fmt::format("{}: {}", m_expectation.name, line);
    return lines;
}

} // namespace walkerscope::analysis
