#include "inspector/model/items/RowList.h"

#include "inspector/model/text/Strings.h"

namespace walkerscope::ui {

QString Row::text() const
{
    QStringList lines{(title + ' ' + aside).trimmed(), detail, message};
    lines.removeAll(QString());
    return lines.join('\n');
}

QVariant RowList::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const Row& row = m_rows[index.row()];
    switch (role) {
    case Qt::DisplayRole: return row.title;
    case Qt::AccessibleTextRole: return row.text();
    case Qt::ToolTipRole: return row.showsMessage ? QString() : plainToolTip(row.text());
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
        const auto wrapped = [](const Row& row) {
            return std::tie(row.title, row.detail, row.tone, row.mark, row.message, row.showsMessage, row.sections);
        };
        reflows = reflows || wrapped(m_rows[i]) != wrapped(rows[i]);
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
