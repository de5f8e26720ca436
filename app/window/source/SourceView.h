#pragma once

#include "inspector/model/Session.h"
#include "sim/enforce/syntax/Tree.h"

#include <QPlainTextEdit>

#include <set>

namespace walkerscope::ui {

/// Shows one script with syntax colours, and with line numbers and breakpoints in its margin.
class SourceView : public QPlainTextEdit {
    Q_OBJECT

public:
    struct Remark {
        QString text;
        bool isError = false;
    };

    explicit SourceView(const Session& session);

    /// `ran` has the lines on which a statement began at any time. It is nullopt if there is no run.
    void showScript(const enforce::Script* script, const std::optional<std::set<int>>& ran,
                    std::map<int, Remark> remarks);
    /// Marks the lines that ran in this tick, and highlights the line `current`. `isStep` says that it is about to run.
    void mark(std::set<int> ranNow, const QColor& colour, int current, bool isStep);
    void setBreakpoints(std::set<int> lines);
    /// Sets the function that gives the tool tip for a name on a line. An empty text shows no tip.
    void setDescriber(std::function<QString(int line, const QString& name)> describe)
    {
        m_describe = std::move(describe);
    }
    /// Moves the text cursor to the line, unless it is there already. Emits no signal.
    void moveCursorTo(int line);
    void select(int line, int column, int length);
    /// Copies the selected text or, if there is none, the cursor's line.
    void copyText();

    const std::set<int>& dimmedLines() const { return m_dimmed; }
    const std::set<int>& markedLines() const { return m_ranNow; }
    const std::set<int>& breakpointLines() const { return m_breakpoints; }
    int currentLine() const { return m_current; }
    int cursorLine() const { return textCursor().blockNumber() + 1; }
    /// Returns the point of the line's number, in the margin's coordinates.
    QPoint marginPointOf(int line) const;

signals:
    void marginClicked(int line);
    /// The user has moved the text cursor.
    void cursorMoved(int line);
    void searchWanted();
    void menuWanted(QPoint globalPoint);

protected:
    bool event(QEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    class Colouring;
    class Margin;

    void
    forEachShownLine(const std::function<void(int line, const QRectF& area, const QTextBlock& block)>& visit) const;
    /// Returns the variable's name at the point, with the names of the objects before it, such as "hit.damage".
    QString nameAt(QPoint point) const;
    void reveal(int line);

    std::function<QString(int, const QString&)> m_describe;
    Colouring* m_colouring;
    Margin* m_margin;
    std::set<int> m_dimmed;
    std::set<int> m_ranNow;
    std::set<int> m_breakpoints;
    std::map<int, Remark> m_remarks;
    QColor m_colour;
    int m_current = 0;
    bool m_isSetByModel = false; ///< Whether the text cursor is being moved by a call, and not by the user.
    bool m_isStep = false;
};

} // namespace walkerscope::ui
