#pragma once

#include "app/window/source/ScriptModel.h"

#include <QLabel>
#include <QLineEdit>

namespace walkerscope::ui {

/// The bar that searches the text of the scripts. It is hidden until it is opened.
class SourceSearch : public QWidget {
    Q_OBJECT

public:
    /// `files` returns the names of the scripts to search, in order.
    SourceSearch(const ScriptModel& model, std::function<QStringList()> files);

    /// Shows the bar and gives it the focus. Unless `text` is empty, it replaces what was searched for.
    void open(const QString& text);

signals:
    void found(const walkerscope::ui::SourceLine& line, int column, int length);
    void closed();

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Match {
        SourceLine line;
        int column = 0;

        auto operator<=>(const Match&) const = default;
    };

    /// Returns all matches, sorted.
    std::vector<Match> matches() const;
    /// Shows the next match for `step` 1, the previous one for -1, or the first from the cursor on for 0.
    void goOn(int step);
    void dismiss();

    const ScriptModel& m_model;
    std::function<QStringList()> m_files;
    QLineEdit* m_edit;
    QLabel* m_result;
    Match m_current;
};

} // namespace walkerscope::ui
