#include "inspector/model/items/RowList.h"

#include "inspector/model/text/Strings.h"

namespace walkerscope::ui {

QVariant RowList::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const Row& row = m_rows[index.row()];
    switch (role) {
    case Qt::DisplayRole: return row.title;
    case Qt::AccessibleTextRole: return (row.title + ' ' + row.aside + '\n' + row.detail).trimmed();
    case Qt::ToolTipRole: return plainToolTip(data(index, Qt::AccessibleTextRole).toString());
    default: return {};
    }
}

Qt::ItemFlags RowList::flags(const QModelIndex& index) const
{
    return index.isValid() && m_rows[index.row()].tone != Row::Heading ? Qt::ItemIsEnabled | Qt::ItemIsSelectable
                                                                       : Qt::NoItemFlags;
}

void RowList::setRows(std::vector<Row> rows)
{
    const int before = rowCount();
    const int after = static_cast<int>(rows.size());
    if (after < before) {
        beginRemoveRows({}, after, before - 1);
        m_rows.resize(after);
        endRemoveRows();
    }
    int first = after;
    int last = -1;
    bool reflows = false;
    for (int i = 0; i < rowCount(); ++i) {
        if (m_rows[i] == rows[i])
            continue;
        reflows = reflows || m_rows[i].detail != rows[i].detail || m_rows[i].tone != rows[i].tone;
        m_rows[i] = std::move(rows[i]);
        first = std::min(first, i);
        last = i;
    }
    if (first <= last)
        emit dataChanged(index(first), index(last));
    if (reflows) {
        emit layoutAboutToBeChanged();
        emit layoutChanged();
    }
    if (after > before) {
        beginInsertRows({}, before, after - 1);
        std::move(rows.begin() + before, rows.end(), std::back_inserter(m_rows));
        endInsertRows();
    }
}

} // namespace walkerscope::ui
