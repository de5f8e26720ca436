#include "inspector/views/timeline/Lanes.h"

#include "recordings/store/Knowledge.h"

namespace walkerscope::ui {
namespace {

constexpr const char* selectedKey = "selected";
/// In the order of Instrument.
const std::tuple<Lane::Kind, const char*, FieldId> systems[] = {{Lane::Loadout, "loadout", fields::loadout::word.id},
                                                                {Lane::Shield, "shield", fields::shield::percent.id},
                                                                {Lane::Jump, "jump", fields::jump::phase.id},
                                                                {Lane::Wreck, "wreck", fields::wreck::state.id}};

class Layout {
public:
    Layout(const Session& session, const std::set<QString>& toggled)
        : m_session(session), m_recording(session.recording()), m_toggled(toggled)
    {
    }

    std::vector<Lane> take() { return std::move(m_lanes); }

    void add(Lane lane)
    {
        lane.top = m_lanes.empty() ? 0 : m_lanes.back().top + m_lanes.back().height;
        m_lanes.push_back(std::move(lane));
    }

    /// With a row for each machine under it, if it is open.
    void addOpenable(Lane lane, bool openAtFirst = false)
    {
        lane.open = m_toggled.contains(lane.key) != openAtFirst;
        add(lane);
        for (const MachineId machine : lane.open ? m_recording.machineOrder() : std::vector<MachineId>())
            add({lane.kind,
                 lane.walker,
                 machine,
                 lane.field,
                 m_session.nameOf(machine),
                 lane.indent + 1,
                 true,
                 {},
                 false,
                 lane.plot,
                 0,
                 20});
    }

    void addWalker(const WalkerInfo& walker)
    {
        const bool selected = walker.id == m_session.walker();
        const QString key = selected ? selectedKey : "walker " + qs(walker.name);
        const bool open = m_toggled.contains(key) != selected;
        add({Lane::Walker, walker.id, m_session.machine(), nullptr, qs(walker.name), 0, false, key, open});
        for (const auto& [kind, name, field] : systems) {
            if (open)
                addOpenable({kind, walker.id, m_session.machine(), &m_recording.fields()[field], name, 1, false,
                             key + ' ' + name});
        }
    }

    void addPlot(const Plot& plot, int place)
    {
        const FieldInfo* field = m_recording.fields().find(plot.field);
        const WalkerInfo* walker = m_recording.findWalker(plot.walker);
        Lane lane{Lane::Plot, walker ? walker->id : noWalker, m_session.machine(),
                  walker || plot.walker.empty() ? field : nullptr,
                  qs(plot.walker.empty() ? plot.field : plot.walker + ' ' + plot.field)};
        lane.plot = place;
        if (lane.isCurves() || !lane.field) {
            lane.height = lane.field ? 64 : lane.height;
            add(lane);
        } else {
            lane.key = "plot " + lane.name;
            addOpenable(lane, true);
        }
    }

private:
    const Session& m_session;
    const Recording& m_recording;
    const std::set<QString>& m_toggled;
    std::vector<Lane> m_lanes;
};

/// Not while the recording grows, since the lanes would move under the pointer.
bool hasAbsencesToShow(const Session& session)
{
    constexpr std::size_t mostRows = 6;
    const Recording& recording = session.recording();
    if (session.source().link || recording.machines().size() > mostRows)
        return false;
    return !session.verdict().wrongClocks.empty() ||
           std::ranges::any_of(recording.machineOrder(), [&](MachineId machine) {
               const std::vector<Unknown> stretches = unknownStretches(recording, machine);
               return !stretches.empty() && stretches.back().reason != Unknown::Reason::NotStarted;
           });
}

} // namespace

void openOnly(Instrument system, std::set<QString>& toggled)
{
    std::erase_if(toggled, [](const QString& key) { return key.startsWith(selectedKey); });
    toggled.insert(qformat("{} {}", selectedKey, std::get<const char*>(systems[static_cast<std::size_t>(system)])));
}

std::vector<Lane> layOutLanes(const Session& session, const std::set<QString>& toggled)
{
    if (session.machine() < 0)
        return {};
    Layout layout(session, toggled);
    layout.add({.kind = Lane::Findings, .name = "Findings and bookmarks"});
    if (!session.matches().empty())
        layout.add({.kind = Lane::Matches, .name = "Matches"});
    layout.addOpenable({.kind = Lane::Links, .name = "Links and gaps", .key = "links"}, hasAbsencesToShow(session));
    const auto& walkers = session.recording().walkers();
    if (const auto selected = std::ranges::find(walkers, session.walker(), &WalkerInfo::id); selected != walkers.end())
        layout.addWalker(*selected);
    int place = 0;
    for (const Plot& plot : session.view().plots)
        layout.addPlot(plot, place++);
    for (const WalkerInfo& walker : walkers) {
        if (walker.id != session.walker())
            layout.addWalker(walker);
    }
    return layout.take();
}

} // namespace walkerscope::ui
