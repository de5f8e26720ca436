#include "inspector/analysis/checks/general/Checks.h"

namespace walkerscope::analysis::checks {
namespace {

class NeverAgrees : public Check {
public:
    using Check::Check;

    Answer judge(MachineId machine, const Event& event) override
    {
        constexpr const EventKind& differs = commonEvents.copyDiffers;
        const Values& values = event.values;
        const std::string member = values.text(differs["field"]);
        const std::string pending = values.text(differs["pending"]);
        const std::string field = fieldOf(member);
        if (pending.empty()) {
            countJudged();
            noteJudged(field);
        }
        if (event.kind != differs)
            return Answer::Done;
        const std::string reason = values.text(differs["reason"]);
        const std::string own = values.text(differs["value"]);
        const std::string servers = values.text(differs["serverValue"]);
        const auto write = recording().event(event.cause);
        const std::string place = write ? placeOf(*write) : "";
        Finding& made = report(
            machine, event, "{0} of {entity} {1}{2}", member,
            own == servers
                ? fmt::format("holds other values on {} than on the server", evidence().machineName(machine))
                : fmt::format("is {} on {} and {} on the server", own, evidence().machineName(machine), servers),
            pending.empty()
                ? fmt::format(", with nothing under way{}{}{}.", reason.empty() ? "" : ": ", reason,
                              place.empty() ? "" : " (" + place + ')')
                : fmt::format(" at the end. It cannot be judged: {} was still pending, however long the run went on.",
                              pending));
        made.subject = member;
        made.severity = pending.empty() ? Severity::Error : Severity::Note;
        if (recording().fields().find(field))
            made.fields = {field};
        return Answer::Done;
    }

private:
    /// Returns the field that represents a member. A vector, a container or an object is recorded as several fields.
    std::string fieldOf(const std::string& member) const
    {
        for (const char* part : {".count", ".digest", ".x"}) {
            if (recording().fields().find(member + part))
                return member + part;
        }
        return member;
    }
};

} // namespace

CheckInfo neverAgrees()
{
    return {"never-agrees",
            Severity::Error,
            "A script's property, or a member that must be the same, still differs from the server's once nothing is "
            "under way",
            {commonEvents.copyAgrees, commonEvents.copyDiffers},
            {{Need::Scripts, {"a simulated run of a mod's scripts"}}},
            {},
            makeCheck<NeverAgrees>};
}

} // namespace walkerscope::analysis::checks
