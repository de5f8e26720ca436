#include "inspector/model/style/Colours.h"

#include "inspector/model/Session.h"
#include "protocol/base/Colour.h"

namespace walkerscope::ui {

QColor Colours::ofMachine(MachineId machine) const
{
    const Theme& theme = Theme::current();
    const auto& machines = m_session.recording().machines();
    if (machines[machine].role == Role::Server)
        return theme.machines.front();
    const auto clientsBefore =
        std::ranges::count(machines.begin(), machines.begin() + machine, Role::Client, &MachineInfo::role);
    return theme.machines[1 + clientsBefore % (theme.machines.size() - 1)];
}

QColor Colours::ofEntity(EntityId entity) const
{
    const Theme& theme = Theme::current();
    const Recording& recording = m_session.recording();
    const auto& entities = recording.entities();
    const EntityInfo* own = recording.entity(entity);
    if (!own)
        return theme.teams.front();
    const KindDeclaration* declared = recording.header().declarations.kind(kindName(own->kind));
    if (const auto colour = declared ? parseColour(declared->color) : std::nullopt)
        return QColor::fromRgb(*colour);
    if (own->team.empty() && !own->kind.empty()) {
        const auto& kinds = recording.entityTable().kinds();
        return theme.band(std::distance(kinds.begin(), kinds.find(own->kind)) + 1);
    }
    if (own->team.empty())
        return theme.teams[(own - entities.data()) % theme.teams.size()];
    // A team named after a colour gets that colour. Any other team's colour comes from its first entity's index.
    constexpr std::array named{"blue", "red", "green", "purple", "yellow", "cyan"};
    const auto [teamEntry, isNew] =
        m_teamIndices.try_emplace(own->team, std::ranges::find(named, own->team) - named.begin());
    if (isNew && teamEntry->second == std::ssize(named))
        teamEntry->second = std::ranges::find(entities, own->team, &EntityInfo::team) - entities.begin();
    return theme.teams[teamEntry->second % theme.teams.size()];
}

} // namespace walkerscope::ui
