#pragma once

#include "inspector/model/Session.h"
#include "inspector/model/Standing.h"

#include <QAbstractTableModel>

namespace walkerscope::ui {

/// The table of the selected entity's fields at the playhead: a column of names, then a column for each machine.
class StateItems : public QAbstractTableModel {
public:
    using enum Standing;

    struct Cell {
        QString text;
        Standing standing = Own;
        bool changed = false; ///< Whether the value changed in this tick.
    };

    explicit StateItems(Session& session);

    void setSearch(const QString& text);
    /// Returns the row's field, or null for a group heading.
    const FieldInfo* fieldAt(int row) const { return m_rows[row].field; }
    /// Returns the column's machine, or -1 for the name column.
    MachineId machineAt(int column) const { return column == 0 ? -1 : m_machines[column - 1]; }
    Cell cellAt(const QModelIndex& index) const;
    Plot plotOf(int row) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QStringList mimeTypes() const override { return {plotMimeType}; }
    QMimeData* mimeData(const QModelIndexList& indexes) const override;

private:
    struct Line {
        QString name;
        const FieldInfo* field = nullptr;
    };

    std::vector<bool> knownFields() const;
    /// Returns the machines that get a column. When two runs are compared, the selected machine is repeated at the end,
    /// for its values in the other run.
    std::vector<MachineId> wantedMachines() const;
    bool isOtherRun(int column) const;
    void rebuild();
    EntityId subjectOf(const FieldInfo& field) const
    {
        return field.scope == FieldScope::Machine ? noEntity : m_session.entity();
    }
    std::optional<Value> valueOf(const FieldInfo& field, MachineId machine,
                                 Session::When when = Session::When::Now) const;
    QString tipFor(const QModelIndex& index) const;

    Session& m_session;
    QString m_search;
    std::vector<Line> m_rows;
    std::vector<MachineId> m_machines;
    std::vector<bool> m_known; ///< Indexed by field id: whether the entity, or a machine itself, ever has the field.
    int m_revision = 0;
};

} // namespace walkerscope::ui
