#include "inspector/analysis/checks/KindAnalysis.h"
#include "inspector/analysis/checks/general/Checks.h"
#include "protocol/model/LogKeys.h"

namespace walkerscope::analysis::checks {
namespace {

class NonFinite : public Check {
public:
    using Check::Check;

    void inspect(const EntitySlice& slice, RowMask rows) override
    {
        const std::vector<Event> overwritten = overwrittenIn(slice, rows);
        const bool follows = m_episodes.isOpen(slice) || evidence().followsCut(slice, *Rows(rows));
        RowMask judged = 0;
        // Components of a vector that go wrong together are one finding.
        std::map<std::pair<Tick, std::string>, std::vector<std::pair<const FieldInfo*, Value>>> faults;
        for (const FieldInfo* field : overwritten.empty() ? floatsOf(slice) : allFloats()) {
            if ((field->scope == FieldScope::Machine) != (slice.entity() == noEntity))
                continue;

            RowMask broken = brokenRows(slice, *field) & rows;
            std::map<int, Value> transient;
            for (const Event& event : overwritten) {
                if (!std::isfinite(event.values.number(field->name).value_or(0))) {
                    transient.emplace(slice.chunk().rowAt(event.tick), *event.values.find(field->name));
                    broken |= RowMask{1} << slice.chunk().rowAt(event.tick);
                }
            }
            judged |= slice.known(field->id) & rows;
            if (broken == 0 && !follows)
                continue;
            for (const auto& [tick, row] :
                 m_episodes.follow(slice, rows, Truth::of(broken, broken | slice.known(field->id)), field->id)) {
                faults[{tick, vectorOf(field->name)}].emplace_back(
                    field, transient.contains(row) ? transient.at(row) : *slice[field->id].value(row, *field));
            }
        }
        // A watch that is always overwritten within its tick has no column.
        for (const Event& event : overwritten) {
            for (const auto& [name, value] : event.values) {
                if (!std::isfinite(event.values.number(name).value_or(0)) && !recording().fields().find(name))
                    reportValue(slice, event.tick, {.name = name}, value, 0);
            }
        }
        countJudged(std::popcount(judged));
        for (const auto& [key, parts] : faults)
            reportValue(slice, key.first, *parts.front().first, parts.front().second, std::ssize(parts) - 1);
    }

    std::optional<int> casesAtRest(const EntitySlice& slice, int /*row*/) override
    {
        int cases = 0;
        for (const FieldInfo* field : floatsOf(slice)) {
            if (brokenRows(slice, *field) != 0)
                return std::nullopt;
            cases = field->scope == FieldScope::Entity ? 1 : cases;
        }
        return m_episodes.isOpen(slice) ? std::nullopt : std::optional(cases);
    }

private:
    static bool isFloat(const FieldInfo& field)
    {
        return field.type == FieldType::Single || field.type == FieldType::Real;
    }

    /// Returns the float fields that the slice has, sorted by id. The result is valid until the next call.
    const std::vector<const FieldInfo*>& floatsOf(const EntitySlice& slice)
    {
        m_floats.clear();
        slice.forEachField([this](const FieldInfo& field) {
            if (isFloat(field))
                m_floats.push_back(&field);
        });
        if (!std::ranges::is_sorted(m_floats, {}, &FieldInfo::id))
            std::ranges::sort(m_floats, {}, &FieldInfo::id);
        return m_floats;
    }

    const std::vector<const FieldInfo*>& allFloats()
    {
        m_floats.clear();
        for (const FieldInfo& field : recording().fields().all()) {
            if (isFloat(field))
                m_floats.push_back(&field);
        }
        return m_floats;
    }

    RowMask brokenRows(const EntitySlice& slice, const FieldInfo& field) const
    {
        const RowMask broken = slice.nonFinite(field);
        // A script's member often holds an infinity on purpose, to mean "never". Division by zero is reported
        // separately.
        if (!evidence().isOfScripts() || field.id < builtinFieldCount)
            return broken;
        return rowsWhere(broken, [&](int row) { return std::isnan(toAxis(slice[field.id].values[row], field.type)); });
    }

    static std::string vectorOf(const std::string& name)
    {
        const bool isPart = name.size() > 2 && name[name.size() - 2] == '.' && name.back() >= 'w' && name.back() <= 'z';
        return name.substr(0, name.size() - (isPart ? 2 : 0));
    }

    std::vector<Event> overwrittenIn(const EntitySlice& slice, RowMask rows) const
    {
        std::vector<Event> events;
        const auto count = eventCountField(recording(), commonEvents.logOverwritten, slice.entity());
        if (count && slice.has(*count)) {
            for (const Event* event : evidence().eventsOf(slice)) {
                if (event->kind == commonEvents.logOverwritten && hasRow(rows, slice.chunk().rowAt(event->tick)))
                    events.push_back(*event);
            }
        }
        return events;
    }

    void reportValue(const EntitySlice& slice, Tick tick, const FieldInfo& field, const Value& value, std::int64_t more)
    {
        const std::string ofEntity = slice.entity() == noEntity ? "" : " of " + recording().entityName(slice.entity());
        const std::string others = more > 0 ? fmt::format(", with {} not finite", counted(more, "more field")) : "";
        Finding& finding = report(slice.machine(), slice.entity(), tick, "{0}{1} is {2} on {machine}{3}.", field.name,
                                  ofEntity, toText(value), others);
        std::vector<EventKind> setters = KindAnalyses::of(recording().kindOf(slice.entity())).floatSetters;
        setters.insert(setters.begin(), {commonEvents.logOverwritten, commonEvents.callback});
        for (const EventKind& kind : setters) {
            if (const auto event = evidence().lastEvent(slice.machine(), slice.entity(), kind, {tick, tick}))
                finding.event = event->id;
        }
        finding.fields = {field.name};
    }

    std::vector<const FieldInfo*> m_floats;
    EpisodeTracker m_episodes{evidence(), EpisodeTracker::Least::OneTick};
};

} // namespace

CheckInfo nonFinite()
{
    const Explanation explanation{.title = "A value on {machine} is NaN or infinite",
                                  .meaning = "A calculation divided by zero, normalised a zero vector or overflowed. "
                                             "Every value that is computed from this one is spoilt too.",
                                  .fix = "Step back to the first tick that has it, and guard the calculation there.",
                                  .marks = Explanation::Values};
    return {"non-finite", Severity::Error,     "A known field is NaN or infinite", explanation, {}, {},
            {},           makeCheck<NonFinite>};
}

} // namespace walkerscope::analysis::checks
