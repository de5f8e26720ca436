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
        const std::string difference =
            own == servers
                ? fmt::format("has different contents on {} and on the server", evidence().machineName(machine))
                : fmt::format("is {} on {} and {} on the server", own, evidence().machineName(machine), servers);
        Finding& made =
            report(machine, event, "{0} of {entity} {1}{2}", member, difference, endingOf(event, reason, pending));
        made.subject = member;
        made.severity = pending.empty() ? Severity::Error : Severity::Note;
        if (recording().fields().find(field))
            made.fields = {field};
        return Answer::Done;
    }

private:
    /// Returns the end of the message: why the values differ, or why they cannot be judged.
    std::string endingOf(const Event& event, const std::string& reason, const std::string& pending) const
    {
        if (!pending.empty())
            return fmt::format(
                " at the end. It cannot be judged: {} was still pending, even after the run was extended.", pending);
        std::string ending = ", with no update in flight";
        if (!reason.empty())
            ending += ": " + reason;
        const auto write = recording().event(event.cause);
        if (const std::string location = write ? locationOf(*write) : ""; !location.empty())
            ending += " (" + location + ')';
        return ending + '.';
    }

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
    const Explanation explanation{
        .title = "{machine} never gets the server's value",
        .meaning = "All updates have arrived, and the member still differs from the server's. Usually a write was not "
                   "followed by Replication.BumpMe(), or the member is not an RplProp.",
        .fix = "Call Replication.BumpMe() after each write on the authority, and do not write the member on a proxy.",
        .marks = Explanation::Differences};
    return {"never-agrees",
            Severity::Error,
            "A script's property, or a member that must be the same, still differs from the server's after all updates "
            "have arrived",
            explanation,
            {commonEvents.copyAgrees, commonEvents.copyDiffers},
            {{Need::Scripts, {"a simulated run of a mod's scripts"}}},
            {},
            makeCheck<NeverAgrees>};
}

} // namespace walkerscope::analysis::checks
