#include "inspector/analysis/checks/Checks.h"
#include "recordings/store/LogKeys.h"

namespace walkerscope::analysis::checks {
namespace {

class NonFinite : public Check {
public:
    using Check::Check;

    void inspect(const Sheet& sheet, RowMask rows) override
    {
        for (const FieldTable& table = recording().fields(); m_fieldCount < table.size(); ++m_fieldCount) {
            const FieldInfo& field = table[m_fieldCount];
            if (field.type == FieldType::Single || field.type == FieldType::Real)
                m_floats.push_back(&field);
        }
        const std::vector<Event> overwritten = overwrittenIn(sheet, rows);
        const bool follows = m_episodes.isOpen(sheet) || evidence().followsCut(sheet, *Rows(rows));
        RowMask judged = 0;
        // The parts of a vector that go wrong together are one fault.
        std::map<std::pair<Tick, std::string>, std::vector<std::pair<const FieldInfo*, Value>>> faults;
        for (const FieldInfo* field : m_floats) {
            if ((field->scope == FieldScope::Machine) != (sheet.walker() == noWalker))
                continue;
            if (!sheet.has(field->id) && overwritten.empty())
                continue;
            RowMask broken = sheet.nonFinite(*field) & rows;
            std::map<int, Value> fleeting;
            for (const Event& event : overwritten) {
                if (!std::isfinite(event.values.number(field->name).value_or(0))) {
                    fleeting.emplace(sheet.chunk().rowAt(event.tick), *event.values.find(field->name));
                    broken |= RowMask{1} << sheet.chunk().rowAt(event.tick);
                }
            }
            judged |= sheet.known(field->id) & rows;
            if (broken == 0 && !follows)
                continue;
            for (const auto& [tick, row] :
                 m_episodes.follow(sheet, rows, Truth::of(broken, broken | sheet.known(field->id)), field->id)) {
                faults[{tick, vectorOf(field->name)}].emplace_back(
                    field, fleeting.contains(row) ? fleeting.at(row) : *sheet[field->id].value(row, *field));
            }
        }
        // A watch that never outlasts its tick has no column.
        for (const Event& event : overwritten) {
            for (const auto& [name, value] : event.values) {
                if (!std::isfinite(event.values.number(name).value_or(0)) && !recording().fields().find(name))
                    tell(sheet, event.tick, {.name = name}, value, 0);
            }
        }
        countJudged(std::popcount(judged));
        for (const auto& [place, parts] : faults)
            tell(sheet, place.first, *parts.front().first, parts.front().second, std::ssize(parts) - 1);
    }

private:
    static std::string vectorOf(const std::string& name)
    {
        const bool isPart = name.size() > 2 && name[name.size() - 2] == '.' && name.back() >= 'w' && name.back() <= 'z';
        return name.substr(0, name.size() - (isPart ? 2 : 0));
    }

    std::vector<Event> overwrittenIn(const Sheet& sheet, RowMask rows) const
    {
        std::vector<Event> events;
        const auto count = eventCountField(recording(), logKeys::overwritten, sheet.walker());
        if (count && sheet.has(*count)) {
            std::ranges::copy_if(sheet.chunk().events(), std::back_inserter(events), [&](const Event& event) {
                return event.walker == sheet.walker() && event.kind == logKeys::overwritten &&
                       hasRow(rows, sheet.chunk().rowAt(event.tick));
            });
        }
        return events;
    }

    void tell(const Sheet& sheet, Tick tick, const FieldInfo& field, const Value& value, std::int64_t more)
    {
        Finding& finding =
            report(sheet.machine(), sheet.walker(), tick, "{0}{1} is {2} on {machine}{3}.", field.name,
                   sheet.walker() == noWalker ? "" : " of " + recording().walkerName(sheet.walker()), toText(value),
                   more > 0 ? fmt::format(", with {} not finite", counted(more, "more field")) : "");
        for (const char* kind : {logKeys::overwritten, "callback", "shield.hit"}) {
            if (const auto event = evidence().lastEvent(sheet.machine(), sheet.walker(), kind, {tick, tick}))
                finding.event = event->id;
        }
        finding.fields = {field.name};
    }

    FieldId m_fieldCount = 0;
    std::vector<const FieldInfo*> m_floats;
    Episodes m_episodes{evidence(), Episodes::Least::OneTick};
};

} // namespace

CheckInfo nonFinite()
{
    return {"non-finite", Severity::Error, "A known field is NaN or infinite", {}, {}, {}, makeCheck<NonFinite>};
}

} // namespace walkerscope::analysis::checks
