#include "inspector/model/items/SceneItems.h"

#include "inspector/analysis/NumberText.h"
#include "inspector/model/AbsenceText.h"
#include "inspector/model/KindModel.h"

namespace walkerscope::ui {

void SceneItems::setSearch(const QString& text)
{
    m_search = text.trimmed();
    refresh();
}

QString SceneItems::statusOfMachine(MachineId machine) const
{
    const Recording& recording = m_session.recording();
    const MachineInfo& info = recording.machines()[machine];
    if (const auto reason = absenceOf(m_session, machine))
        return labelOf(*reason);
    const Frame* frame = m_session.frame(machine);
    QStringList parts;
    if (wrongClockAt(m_session, machine, m_session.playhead()))
        parts.append("clock wrong");
    const State& state = frame->state;
    if (const auto display = state.get(fields::machine::display); display && info.role == Role::Server)
        parts.append(*display ? "listen" : "dedicated");
    if (!state.get(fields::link::connected).value_or(true))
        parts.append("disconnected");
    else if (const auto latency = state.get(fields::link::latency))
        parts.append(qs(analysis::formatNumber(*latency, 0) + " ms"));
    if (const float loss = state.orZero(fields::link::loss); loss > 0)
        parts.append(qs(analysis::formatNumber(100 * loss, 0) + " % loss"));
    if (const Tick age = m_session.playhead() - frame->tick; age > m_session.header().tickRate / 4)
        parts.append(qs(analysis::seconds(age, m_session.header().tickRate) + " old"));
    else if (info.role == Role::Client &&
             info.ticks().first > recording.ticks().first + m_session.header().tickRate / 4)
        parts.append("joined " + m_session.timeOf(info.ticks().first, 1));
    return parts.join(" · ");
}

void SceneItems::refresh()
{
    const Recording& recording = m_session.recording();
    std::vector<Row> rows;
    m_subjects.clear();
    const auto add = [&](Row row, EntityId entity, MachineId machine) {
        rows.push_back(std::move(row));
        m_subjects.emplace_back(entity, machine);
    };
    const auto isFound = [this](const std::string& name) { return qs(name).contains(m_search, Qt::CaseInsensitive); };
    add({.title = "Walkers", .tone = Row::Heading}, noEntity, -1);
    for (const EntityInfo& entity : recording.entities()) {
        const State* state = m_session.state(m_session.machine(), entity.id);
        if (isFound(entity.name) || isFound(entity.team)) {
            add({qs(entity.name),
                 state                                  ? KindModels::of(entity.kind).statusOf(*state)
                 : m_session.frame(m_session.machine()) ? "no copy"
                                                        : "unknown",
                 {},
                 Row::Dot,
                 m_session.colourOfTeam(entity.id),
                 state ? Row::Plain : Row::Quiet,
                 entity.id == m_session.entity()},
                entity.id, -1);
        }
    }
    add({.title = "Machines", .tone = Row::Heading}, noEntity, -1);
    for (const MachineId machine : recording.machineOrder()) {
        if (isFound(recording.machines()[machine].name)) {
            add({m_session.nameOf(machine),
                 statusOfMachine(machine),
                 {},
                 Row::Dot,
                 m_session.colourOf(machine),
                 m_session.frame(machine) ? Row::Plain : Row::Quiet,
                 machine == m_session.machine()},
                noEntity, machine);
        }
    }
    setRows(std::move(rows));
}

void SceneItems::choose(int row)
{
    const auto [entity, machine] = m_subjects[row];
    m_session.select(entity);
    if (machine >= 0)
        m_session.selectMachine(machine);
}

} // namespace walkerscope::ui
