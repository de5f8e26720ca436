#include "inspector/model/items/StateItems.h"

#include "inspector/analysis/evidence/Replication.h"
#include "inspector/model/MachineFolding.h"
#include "inspector/model/text/AbsenceText.h"
#include "inspector/model/text/FieldText.h"
#include "protocol/model/RunTraits.h"

#include <QMimeData>

namespace walkerscope::ui {
namespace {

/// Returns the symbol that a cell shows before its value.
const char* prefixOf(Standing standing)
{
    switch (standing) {
    case Standing::Desynced: return "≠";
    case Standing::OnItsWay: return "→";
    default: return "";
    }
}

/// Returns the end of the tool tip's sentence about a value.
const char* tipSuffixOf(Standing standing)
{
    switch (standing) {
    case Standing::Same: return ", as on the server";
    case Standing::Faulty: return ", which the selected finding says is wrong";
    case Standing::OnItsWay: return "; the server's newer value is still on its way";
    case Standing::Desynced: return "; the server had a different value when it sent the snapshot";
    default: return "";
    }
}

} // namespace

StateItems::StateItems(Session& session, std::string_view pin) : m_session(session), m_pin(pin)
{
    connect(&session, &Session::changed, this, &StateItems::react);
    rebuild();
}

void StateItems::react(int aspects)
{
    if (aspects == Session::Playhead)
        return;
    const Recording& recording = m_session.recording();
    const bool isOtherEntity = std::exchange(m_entity, m_session.entityOf(m_pin)) != m_session.entityOf(m_pin);
    const bool mayHaveOtherFields = isOtherEntity || (aspects & (Session::Selection | Session::Growth)) != 0;
    const auto hasOtherOrder = [this] {
        return !std::ranges::equal(m_fields, stateFieldsOf(m_session, m_entity), {}, &StateField::field,
                                   &StateField::field);
    };
    if ((aspects & Session::NewRecording) != 0 || m_revision != recording.revision() ||
        (mayHaveOtherFields && m_known != knownFieldsOf(recording, m_entity)) || m_machines != wantedMachines() ||
        (isOtherEntity && hasOtherOrder())) {
        rebuild();
    } else if (isOtherEntity) {
        refresh();
        emit headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
    }
}

void StateItems::setSearch(const QString& text)
{
    m_search = text.trimmed();
    rebuild();
}

void StateItems::setShown(Shown shown)
{
    if (std::exchange(m_shown, shown) != shown)
        rebuild();
}

std::vector<MachineId> StateItems::wantedMachines() const
{
    std::vector<MachineId> machines = foremostMachines(m_session, m_entity);
    if (m_session.otherRun().recording && !machines.empty()) {
        // There is room for about three columns.
        std::erase_if(machines, [this](MachineId machine) {
            return machine != m_session.machine() && machine != m_session.recording().server();
        });
        machines.push_back(m_session.machine());
    }
    return machines;
}

bool StateItems::isOtherRun(int column) const
{
    return m_session.otherRun().recording && column > 0 && column == columnCount() - 1;
}

void StateItems::rebuild()
{
    const Recording& recording = m_session.recording();
    beginResetModel();
    m_entity = m_session.entityOf(m_pin);
    m_known = knownFieldsOf(recording, m_entity);
    m_revision = recording.revision();
    m_machines = wantedMachines();
    m_lines.clear();
    const QStringList words = m_search.split(' ', Qt::SkipEmptyParts);
    QString group;
    m_fields = m_machines.empty() ? std::vector<StateField>() : stateFieldsOf(m_session, m_entity);
    for (const StateField& listed : m_fields) {
        const auto isFound = [&](const QString& word) {
            return qs(listed.field->name).contains(word, Qt::CaseInsensitive);
        };
        if (!words.isEmpty() && std::ranges::none_of(words, isFound))
            continue;
        if (m_shown == Shown::All && std::exchange(group, listed.group) != listed.group)
            m_lines.push_back({listed.group});
        m_lines.push_back({m_shown == Shown::All ? listed.nameInGroup : listed.nameAlone, listed.field});
    }
    m_rows = wantedRows();
    endResetModel();
}

bool StateItems::isDifferent(const FieldInfo& field) const
{
    const auto server = m_session.recording().server();
    const auto right = server ? valueOf(field, *server) : std::nullopt;
    const auto& fault = m_session.fault();
    // A difference below the digits that are shown would look like a mistake, unless a finding is about it.
    const auto differ = [&field](const auto& one, const auto& other) {
        return one && other && !identical(*one, *other) && steadyTextOf(*one, field) != steadyTextOf(*other, field);
    };
    if (m_session.otherRun().recording &&
        differ(valueOf(field, m_session.machine()), valueOf(field, m_session.machine(), Session::When::InOtherRun)))
        return true;
    return std::ranges::any_of(m_machines, [&](MachineId machine) {
        return differ(right, valueOf(field, machine)) ||
               (fault && fault->isWrong({machine, ownerOfField(field, m_entity), field.id}, m_session.playhead()));
    });
}

bool StateItems::hasChanged(const FieldInfo& field, MachineId machine) const
{
    const auto now = valueOf(field, machine);
    const auto before = valueOf(field, machine, Session::When::TickBefore);
    return now && before && !identical(*before, *now);
}

std::vector<int> StateItems::wantedRows() const
{
    const auto isWanted = [this](const Line& line) {
        switch (m_shown) {
        case Shown::Different: return isDifferent(*line.field);
        case Shown::Changed:
            return std::ranges::any_of(m_machines, [&](MachineId machine) { return hasChanged(*line.field, machine); });
        case Shown::Pinned: return m_session.view().pinnedFields.contains(line.field->name);
        case Shown::All: break;
        }
        return true;
    };
    std::vector<int> rows;
    for (int line = 0; line < std::ssize(m_lines); ++line) {
        if (isWanted(m_lines[line]))
            rows.push_back(line);
    }
    return rows;
}

void StateItems::changeRowsTo(const std::vector<int>& wanted)
{
    for (int row = rowCount() - 1; row >= 0; --row) {
        if (std::ranges::binary_search(wanted, m_rows[row]))
            continue;
        beginRemoveRows({}, row, row);
        m_rows.erase(m_rows.begin() + row);
        endRemoveRows();
    }
    for (int row = 0; row < std::ssize(wanted); ++row) {
        if (row < rowCount() && m_rows[row] == wanted[row])
            continue;
        beginInsertRows({}, row, row);
        m_rows.insert(m_rows.begin() + row, wanted[row]);
        endInsertRows();
    }
}

void StateItems::refresh()
{
    if (m_shown != Shown::All)
        changeRowsTo(wantedRows());
    if (rowCount() > 0)
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

QString StateItems::emptyText() const
{
    if (m_lines.empty())
        return m_search.isEmpty() ? "No fields are recorded." : "No field matches the search.";
    switch (m_shown) {
    case Shown::Different: return "No value differs from the server's at this tick.";
    case Shown::Changed: return "No value changed in this tick.";
    case Shown::Pinned: return "No field is pinned. Under All, right-click a field and choose Pin.";
    case Shown::All: break;
    }
    return {};
}

int StateItems::rowOf(const std::string& field) const
{
    for (int row = 0; row < rowCount(); ++row) {
        if (fieldAt(row) && fieldAt(row)->name == field)
            return row;
    }
    return -1;
}

bool StateItems::isPinned(int row) const
{
    return fieldAt(row) && m_session.view().pinnedFields.contains(fieldAt(row)->name);
}

QStringList StateItems::names() const
{
    QStringList names(std::ssize(m_lines));
    std::ranges::transform(m_lines, names.begin(), &Line::name);
    return names;
}

Clicked StateItems::clickedAt(const QModelIndex& index) const
{
    const FieldInfo* field = index.isValid() ? fieldAt(index.row()) : nullptr;
    if (!field)
        return {.entity = m_entity};
    return {.field = field->id, .entity = ownerOfField(*field, m_entity), .machine = machineAt(index.column())};
}

int StateItems::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int StateItems::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : 1 + static_cast<int>(m_machines.size());
}

std::optional<Value> StateItems::valueOf(const FieldInfo& field, MachineId machine, Session::When when) const
{
    const State* state = m_session.state(machine, ownerOfField(field, m_entity), when);
    return state ? state->value(field) : std::nullopt;
}

StateItems::Cell StateItems::cellAt(const QModelIndex& index) const
{
    const auto& [name, field] = m_lines[m_rows[index.row()]];
    const MachineId machine = machineAt(index.column());
    if (machine < 0)
        return {name};
    if (isOtherRun(index.column())) {
        if (!field)
            return {"", Unknown};
        const auto other = valueOf(*field, machine, Session::When::InOtherRun);
        if (!other)
            return {"–", Unknown};
        if (const auto own = valueOf(*field, machine); own && identical(*own, *other))
            return {"=", Same};
        return {steadyTextOf(*other, *field), OnItsWay, false, unitSuffixOf(*field)};
    }
    if (!field) {
        if (const auto reason = absenceOf(m_session, machine))
            return {labelOf(*reason)};
        return {wrongClockAt(m_session, machine, m_session.playhead()) ? "bad clock" : ""};
    }
    const auto value = valueOf(*field, machine);
    if (!value)
        return {"–", Unknown};
    const Standing standing = standingOf(m_session, {machine, ownerOfField(*field, m_entity), field->id});
    if (standing == Same)
        return {"=", Same, hasChanged(*field, machine)};
    const auto server = m_session.recording().server();
    const auto right = standing == Faulty && server ? valueOf(*field, *server) : std::nullopt;
    const QString mark = prefixOf(right && !identical(*right, *value) ? Desynced : standing);
    return {mark + steadyTextOf(*value, *field), standing, hasChanged(*field, machine), unitSuffixOf(*field)};
}

QString StateItems::tipFor(const QModelIndex& index) const
{
    const FieldInfo* field = fieldAt(index.row());
    if (!field)
        return {};
    QStringList lines{qs(field->name)};
    if (!field->description.empty())
        lines.front() += qs(": " + field->description);
    if (analysis::ruleFor(m_session.recording(), ownerOfField(*field, m_entity), *field).to != Replication::No)
        lines.front() += " (replicated)";
    if (isOtherRun(index.column())) {
        lines.append(m_session.nameOf(m_session.machine()) + " in the other run: " + m_session.otherRun().label);
    } else if (const MachineId machine = machineAt(index.column()); machine >= 0) {
        const Cell cell = cellAt(index);
        const auto value = valueOf(*field, machine);
        if (const auto reason = absenceOf(m_session, machine)) {
            lines.append(describeAbsence(m_session, machine, *reason));
        } else {
            const QString has =
                value ? qformat("has {} {}", toText(withName(*value, field->enumerants)), field->unit).trimmed()
                      : "has no known value";
            lines.append(m_session.nameOf(machine) + ' ' + has + tipSuffixOf(cell.standing) +
                         (cell.changed ? " (changed in this tick)" : ""));
        }
        if (const analysis::WrongClock* clock = wrongClockAt(m_session, machine, m_session.playhead()))
            lines.append("It is not compared with the server: " + labelOf(*clock));
    }
    if (traitsOf(m_session.header()).hasSource)
        lines.append("Click a value to go to the line that wrote it.");
    lines.append("To plot it, double-click it or drag it to the timeline.");
    return plainToolTip(lines.join('\n'));
}

QVariant StateItems::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    switch (role) {
    case Qt::DisplayRole: return cellAt(index).text;
    case Qt::AccessibleTextRole: {
        const Cell cell = cellAt(index);
        return cell.text + cell.unit;
    }
    case Qt::ToolTipRole: return tipFor(index);
    default: return {};
    }
}

QVariant StateItems::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};
    const MachineId machine = machineAt(section);
    if (isOtherRun(section)) {
        switch (role) {
        case Qt::DisplayRole: return "other run";
        case Qt::ForegroundRole: return Theme::current().accent;
        default: return {};
        }
    }
    switch (role) {
    case Qt::DisplayRole:
        return machine < 0 ? qs(m_session.recording().entityName(m_entity)) : m_session.nameOf(machine);
    case Qt::ForegroundRole: return machine < 0 ? Theme::current().text : m_session.colours().ofMachine(machine);
    default: return {};
    }
}

Qt::ItemFlags StateItems::flags(const QModelIndex& index) const
{
    return index.isValid() && fieldAt(index.row()) ? Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsDragEnabled
                                                   : Qt::NoItemFlags;
}

Plot StateItems::plotOf(int row) const
{
    return {m_session.recording().entityName(ownerOfField(*fieldAt(row), m_entity)), fieldAt(row)->name};
}

QMimeData* StateItems::mimeData(const QModelIndexList& indexes) const
{
    if (indexes.isEmpty() || !fieldAt(indexes.front().row()))
        return nullptr;
    const Plot plot = plotOf(indexes.front().row());
    auto* data = new QMimeData;
    data->setData(plotMimeType, QByteArray::fromStdString(plot.entity + '\n' + plot.field));
    return data;
}

} // namespace walkerscope::ui
