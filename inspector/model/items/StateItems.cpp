#include "inspector/model/items/StateItems.h"

#include "inspector/analysis/evidence/Replication.h"
#include "inspector/model/ListedFields.h"
#include "inspector/model/MachineFolding.h"
#include "inspector/model/text/AbsenceText.h"
#include "protocol/model/KindDescription.h"

#include <QMimeData>

namespace walkerscope::ui {
namespace {

/// Formats a value to fit a narrow column. Integers are never shortened.
QString brief(const Value& value)
{
    const FieldType type = typeOf(value);
    if (type == FieldType::Text)
        return std::get<std::string>(value).empty() ? "none" : qs(toText(value));
    const double number = type == FieldType::Single || type == FieldType::Real ? toAxis(bitsOf(value), type) : NAN;
    if (!std::isfinite(number))
        return qs(toText(value));
    if (std::abs(number) >= 1e7 || (number != 0 && std::abs(number) < 1e-3))
        return qformat("{:.1e}", number);
    if (std::abs(number) >= 1e4)
        return qformat("{:.0f}", number);
    if (std::abs(number) >= 1)
        return qformat("{:.5g}", number);
    return qformat("{:.4g}", std::round(number * 1e4) / 1e4 + 0.0);
}

/// Returns the symbol that a cell shows before its value.
const char* prefixOf(Standing standing)
{
    switch (standing) {
    case Standing::Desynced:
    case Standing::Faulty: return "≠";
    case Standing::OnItsWay: return "→";
    default: return "";
    }
}

/// Returns the end of the tool tip's sentence about a value.
const char* tipSuffixOf(Standing standing)
{
    switch (standing) {
    case Standing::Same: return ", as on the server";
    case Standing::OnItsWay: return "; the server's newer value is still on its way";
    case Standing::Desynced: return "; the server had a different value when it sent the snapshot";
    default: return "";
    }
}

/// Returns a field's sort rank: a publisher's watches come first, then the kinds' own groups, then the rest.
int rankOf(const FieldInfo& field)
{
    if (field.id >= builtinFieldCount)
        return -1;
    int rank = 0;
    for (const auto& [name, kind] : KindDescriptions::all()) {
        for (const std::string& group : kind.fieldGroups) {
            if (namesField(group, field.name))
                return rank;
            ++rank;
        }
    }
    return rank;
}

} // namespace

StateItems::StateItems(Session& session) : m_session(session)
{
    connect(&session, &Session::changed, this, [this](int aspects) {
        const Recording& recording = m_session.recording();
        if ((aspects & Session::NewRecording) != 0 || m_revision != recording.revision() ||
            ((aspects & (Session::Selection | Session::Growth)) != 0 && m_known != knownFields()) ||
            m_machines != wantedMachines())
            rebuild();
        else if ((aspects & (Session::Playhead | Session::Selection | Session::Findings)) != 0 && rowCount() > 0)
            emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
        if ((aspects & Session::Selection) != 0)
            emit headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
    });
}

void StateItems::setSearch(const QString& text)
{
    m_search = text.trimmed();
    rebuild();
}

std::vector<bool> StateItems::knownFields() const
{
    std::vector<bool> known = m_session.recording().fieldsOf(noEntity);
    const std::vector<bool> ofEntity = m_session.recording().fieldsOf(m_session.entity());
    known.resize(ofEntity.size());
    std::transform(known.begin(), known.end(), ofEntity.begin(), known.begin(), std::logical_or());
    return known;
}

std::vector<MachineId> StateItems::wantedMachines() const
{
    std::vector<MachineId> machines = foremostMachines(m_session, m_session.entity());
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
    m_known = knownFields();
    std::vector<const FieldInfo*> fields;
    for (const FieldInfo& field : recording.fields().all()) {
        const auto isFound = [&](const QString& word) { return qs(field.name).contains(word, Qt::CaseInsensitive); };
        if (field.id < m_known.size() && m_known[field.id] && isListed(field) &&
            recording.fieldFor(subjectOf(field), field).id == field.id &&
            (m_search.isEmpty() || std::ranges::any_of(m_search.split(' ', Qt::SkipEmptyParts), isFound)))
            fields.push_back(&field);
    }
    // A script's members are grouped under their class, whose name would otherwise fill the column.
    const auto isMember = [&](const FieldInfo& field) {
        return !recording.header().scripts.files.empty() && field.id >= builtinFieldCount &&
               field.name.find('.') != std::string::npos && qs(field.name).front().isUpper();
    };
    std::ranges::stable_sort(fields, {}, [&](const FieldInfo* field) {
        return isMember(*field) ? std::pair(-2, std::string_view(field->name).substr(0, field->name.find('.')))
                                : std::pair(rankOf(*field), std::string_view());
    });

    beginResetModel();
    m_revision = recording.revision();
    m_machines = wantedMachines();
    m_rows.clear();
    QString group;
    for (const FieldInfo* field : m_machines.empty() ? std::vector<const FieldInfo*>() : fields) {
        const bool isWatch = field->id >= builtinFieldCount && !isMember(*field);
        const QString own = isWatch ? "watches" : qs(field->name).section('.', 0, 0);
        if (std::exchange(group, own) != own)
            m_rows.push_back({own});
        m_rows.push_back({qs(field->name).section('.', isWatch ? 0 : 1), field});
    }
    endResetModel();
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
    const State* state = m_session.state(machine, subjectOf(field), when);
    return state ? state->value(field) : std::nullopt;
}

StateItems::Cell StateItems::cellAt(const QModelIndex& index) const
{
    const auto& [name, field] = m_rows[index.row()];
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
        return {brief(withName(*other, field->enumerants)), OnItsWay};
    }
    if (!field) {
        if (const auto reason = absenceOf(m_session, machine))
            return {labelOf(*reason)};
        return {wrongClockAt(m_session, machine, m_session.playhead()) ? "bad clock" : ""};
    }
    const auto value = valueOf(*field, machine);
    if (!value)
        return {"–", Unknown};
    const auto before = valueOf(*field, machine, Session::When::TickBefore);
    const Standing standing = standingOf(m_session, {machine, subjectOf(*field), field->id});
    const QString mark = prefixOf(standing);
    return {standing == Same ? "=" : mark + brief(withName(*value, field->enumerants)), standing,
            before && !identical(*before, *value)};
}

QString StateItems::tipFor(const QModelIndex& index) const
{
    const FieldInfo* field = fieldAt(index.row());
    if (!field)
        return {};
    QStringList lines{qs(field->name)};
    if (!field->description.empty())
        lines.front() += qs(": " + field->description);
    if (analysis::ruleFor(m_session.recording(), subjectOf(*field), *field).to != Replication::No)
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
    lines.append("To plot it, double-click it or drag it to the timeline.");
    return plainToolTip(lines.join('\n'));
}

QVariant StateItems::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    switch (role) {
    case Qt::DisplayRole: return cellAt(index).text;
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
        return machine < 0 ? qs(m_session.recording().entityName(m_session.entity())) : m_session.nameOf(machine);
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
    return {m_session.recording().entityName(subjectOf(*fieldAt(row))), fieldAt(row)->name};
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
