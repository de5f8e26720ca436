#include "inspector/model/MachineFolding.h"

namespace walkerscope::ui {

std::set<MachineId> differingMachines(const Session& session, EntityId entity)
{
    const Recording& recording = session.recording();
    const analysis::Verdict& verdict = session.verdict();
    const std::string name = recording.entityName(entity);
    std::set<std::string_view> named;
    for (const auto* findings : {&verdict.findings, &verdict.notes}) {
        for (const analysis::Finding& finding : *findings) {
            if (entity == noEntity || finding.entity == name)
                named.insert(finding.machine);
        }
    }
    for (const analysis::WrongClock& clock : verdict.wrongClocks)
        named.insert(clock.machine);
    std::set<MachineId> differing;
    for (MachineId machine = 0; machine < std::ssize(recording.machines()); ++machine) {
        const MachineInfo& info = recording.machines()[machine];
        if (named.contains(info.name) || (entity == noEntity && !info.gaps.empty()))
            differing.insert(machine);
    }
    return differing;
}

MachineFolding foldMachines(const Session& session, EntityId entity)
{
    const Recording& recording = session.recording();
    const std::vector<MachineId> all = recording.machineOrder();
    if (all.size() <= fewMachines)
        return {all, {}};
    const std::set<MachineId> differing = differingMachines(session, entity);
    const auto& judged = session.verdict().judged;
    MachineFolding folding{.foldedAgree = entity != noEntity && judged.contains("desync") && judged.at("desync") > 0};
    const MachineId selected = session.machine();
    for (const MachineId machine : all) {
        const MachineInfo& info = recording.machines()[machine];
        const bool isChosen = machine == selected || std::ranges::count(session.view().beside, info.name) > 0;
        if (info.role == Role::Server || isChosen || differing.contains(machine))
            folding.forward.push_back(machine);
        else if (entity == noEntity || session.hasCopy(machine, entity))
            folding.folded.push_back(machine);
    }
    return folding;
}

std::vector<MachineId> foremostMachines(const Session& session, EntityId entity)
{
    auto [machines, folded, agree] = foldMachines(session, entity);
    if (machines.size() > fewMachines) {
        machines.resize(fewMachines);
        if (std::ranges::count(machines, session.machine()) == 0)
            machines.back() = session.machine();
    } else if (!folded.empty() && machines.size() < fewMachines) {
        machines.push_back(folded.front());
    }
    return machines;
}

} // namespace walkerscope::ui
