#pragma once

#include "inspector/model/Session.h"
#include "sim/enforce/syntax/Tree.h"

#include <QPlainTextEdit>

#include <set>

namespace walkerscope::ui {

/// One script, in colours, with marks in its margin.
class SourceView : public QPlainTextEdit {
    Q_OBJECT

public:
    struct Remark {
        QString text;
        bool isError = false;
    };

    explicit SourceView(const Session& session);

    /// `ran` has the lines on which a statement began at any time; none where that is not known.
    void showScript(const enforce::Script* script, const std::optional<std::set<int>>& ran,
                    std::map<int, Remark> remarks);
    /// `present` is the line that is looked at, and `isStep` whether it is about to run.
    void mark(std::set<int> ranNow, const QColor& colour, int present, bool isStep);

    const std::set<int>& dimmedLines() const { return m_dimmed; }
    const std::set<int>& markedLines() const { return m_ranNow; }
    int presentLine() const { return m_present; }
    /// In the margin's own coordinates.
    QPoint marginPointOf(int line) const;

signals:
    void marginClicked(int line);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    class Colouring;
    class Margin;

    void
    forEachShownLine(const std::function<void(int line, const QRectF& area, const QTextBlock& block)>& visit) const;

    const Session& m_session;
    Colouring* m_colouring;
    Margin* m_margin;
    std::set<int> m_dimmed;
    std::set<int> m_ranNow;
    std::map<int, Remark> m_remarks;
    QColor m_colour;
    int m_present = 0;
    bool m_isStep = false;
};

} // namespace walkerscope::ui
