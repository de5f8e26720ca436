#include "inspector/analysis/checks/Checks.h"

namespace walkerscope::analysis::checks {
namespace {

class NonFinite : public Check {
public:
    using Check::Check;

    void inspect(const Sheet& sheet, RowMask rows) override
    {
        std::vector<std::pair<const FieldInfo*, RowMask>> culprits;
        RowMask any = 0;
        for (const FieldTable& table = recording().fields(); m_fieldCount < table.size(); ++m_fieldCount) {
            const FieldInfo& field = table[m_fieldCount];
            if (field.type == FieldType::Single || field.type == FieldType::Real)
                m_floats.push_back(&field);
        }
        for (const FieldInfo* field : m_floats) {
            const RowMask broken = sheet.nonFinite(*field) & rows;
            if (broken != 0)
                culprits.emplace_back(field, broken);
            any |= broken;
        }
        for (const auto& [tick, row] : m_episodes.follow(sheet, rows, Truth::of(any, rows))) {
            std::vector<std::string> names;
            std::string value;
            for (const auto& [field, broken] : culprits) {
                if (hasRow(broken, row) && names.empty())
                    value = toText(*sheet[field->id].value(row, *field));
                if (hasRow(broken, row))
                    names.push_back(field->name);
            }
            Finding& finding = report(
                sheet.machine(), sheet.walker(), tick, "{0}{1} is {2} on {machine}{3}.", names.front(),
                sheet.walker() == noWalker ? "" : " of " + recording().walkerName(sheet.walker()), value,
                names.size() > 1 ? fmt::format(", with {} not finite", counted(std::ssize(names) - 1, "more field"))
                                 : "");
            finding.event = evidence()
                                .lastEvent(sheet.machine(), sheet.walker(), "shield.hit", {tick, tick})
                                .value_or(evidence()
                                              .lastEvent(sheet.machine(), sheet.walker(), "callback", {tick, tick})
                                              .value_or(Event()))
                                .id;
            finding.fields = {names.front()};
        }
    }

private:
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
