#include "inspector/model/Standing.h"

#include "inspector/analysis/evidence/Replication.h"
#include "inspector/model/text/AbsenceText.h"

namespace walkerscope::ui {

Standing standingOf(const Session& session, const Series& series)
{
    const Recording& recording = session.recording();
    const FieldInfo& field = recording.fields()[series.field];
    const State* own = session.state(series.machine, series.entity);
    const auto value = own ? own->value(field) : std::nullopt;
    if (!value)
        return Standing::Unknown;
    if (session.fault() && session.fault()->isWrong(series, session.playhead()))
        return Standing::Faulty;
    const auto server = recording.server();
    const State* serverState = server && server != series.machine ? session.state(*server, series.entity) : nullptr;
    const auto serverValue = serverState ? serverState->value(field) : std::nullopt;
    if (!serverValue || wrongClockAt(session, series.machine, session.playhead()))
        return Standing::Own;
    if (identical(*serverValue, *value))
        return Standing::Same;
    const auto isFound = [&](std::string_view check) {
        return std::ranges::any_of(session.verdict().findings, [&](const analysis::Finding& finding) {
            return finding.check == check && finding.tick <= session.playhead() &&
                   finding.machine == recording.machines()[series.machine].name &&
                   finding.entity == recording.entityName(series.entity) &&
                   std::ranges::count(finding.fields, field.name) > 0;
        });
    };
    if (isFound("never-agrees"))
        return Standing::Desynced;
    const Replication to = analysis::ruleFor(recording, series.entity, field).to;
    if (to == Replication::No || (to == Replication::Owner && own->get(fields::body::owner) != true))
        return Standing::Own;
    const analysis::Evidence evidence(recording);
    const auto agreement = analysis::agreementOf(evidence, series, *value, session.briefFrame(series.machine)->tick,
                                                 own->get(fields::net::snapshotTick));
    // Between a log's samples, and for a new owner, a difference counts only if the desync check finds that it lasts.
    const bool isSure = agreement.mustLast < 0 && to == Replication::All;
    const bool differs = agreement.kind == analysis::Agreement::Differs && (isSure || isFound("desync"));
    return differs ? Standing::Desynced : Standing::OnItsWay;
}

} // namespace walkerscope::ui
