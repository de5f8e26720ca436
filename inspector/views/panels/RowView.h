#pragma once

#include "inspector/model/Session.h"
#include "inspector/model/items/RowList.h"

#include <QListView>

namespace walkerscope::ui {

/// Shows a RowList. A click chooses a row, and so do the up and down keys.
class RowView : public QListView {
public:
    enum class Details { OneLine, Wrapped };

    RowView(const Session& session, RowList& rows, Details details, const char* name);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    RowList& m_rows;
};

} // namespace walkerscope::ui
