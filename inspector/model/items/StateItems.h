#pragma once

#include "inspector/model/Standing.h"
#include "inspector/model/items/Clicked.h"
#include "inspector/model/items/StateFields.h"

#include <QAbstractTableModel>

namespace walkerscope::ui {

/// The table of an entity's fields at the playhead: a column of names, then a column for each machine.
class StateItems : public QAbstractTableModel {
public:
    using enum Standing;

    enum class Shown {
        All,
        Different, ///< The fields that are wrong, or differ from the server's or the other run's.
        Changed,   ///< The fields that changed in this tick, on any machine.
        Pinned,
    };

    struct Cell {
        QString text;
        Standing standing = Own;
        bool changed = false; ///< Whether the value changed in this tick.
        QString unit{};
    };

    /// Shows the entity that is pinned under the key `pin`, or else the selected entity.
    StateItems(Session& session, std::string_view pin);

    EntityId entity() const { return m_entity; }
    void setSearch(const QString& text);
    Shown shown() const { return m_shown; }
    void setShown(Shown shown);
    /// Reads the values at the playhead again. The view calls it, so that a hidden table does no work.
    void refresh();
    /// Returns why the table has no rows.
    QString emptyText() const;

    /// Returns the row's field, or null for a group heading.
    const FieldInfo* fieldAt(int row) const { return m_lines[m_rows[row]].field; }
    /// Returns the field's row, or -1 if it is not listed.
    int rowOf(const std::string& field) const;
    bool isPinned(int row) const;
    /// Returns the column's machine, or -1 for the name column.
    MachineId machineAt(int column) const { return column <= 0 ? -1 : m_machines[column - 1]; }
    Cell cellAt(const QModelIndex& index) const;
    Clicked clickedAt(const QModelIndex& index) const;
    /// Returns the names of all fields that may be listed with the present search and choice.
    QStringList names() const;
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

    void react(int aspects);
    /// Returns the machines that get a column. When two runs are compared, the selected machine is repeated at the end,
    /// for its values in the other run.
    std::vector<MachineId> wantedMachines() const;
    bool isOtherRun(int column) const;
    void rebuild();
    bool isDifferent(const FieldInfo& field) const;
    bool hasChanged(const FieldInfo& field, MachineId machine) const;
    std::vector<int> wantedRows() const;
    /// Inserts and removes single rows, so that the view keeps its selection and its scroll position.
    void changeRowsTo(const std::vector<int>& wanted);
    std::optional<Value> valueOf(const FieldInfo& field, MachineId machine,
                                 Session::When when = Session::When::Now) const;
    QString tipFor(const QModelIndex& index) const;

    Session& m_session;
    std::string_view m_pin;
    EntityId m_entity = noEntity;
    QString m_search;
    Shown m_shown = Shown::All;
    std::vector<StateField> m_fields;
    std::vector<Line> m_lines; ///< The headings and the fields that match the search.
    std::vector<int> m_rows;   ///< The indices of the lines that are listed, in rising order.
    std::vector<MachineId> m_machines;
    std::vector<bool> m_known;
    int m_revision = 0;
};

} // namespace walkerscope::ui
